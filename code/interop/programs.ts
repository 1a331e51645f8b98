import { join } from "node:path";
import { typescriptCommand } from "../course/example/run.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { freePort, type Service, startService } from "../deploy/processes.ts";

/** The command for a TypeScript file under code/. */
export function program(path: string, ...args: string[]): [string, ...string[]] {
  return typescriptCommand(join(PACKAGE_ROOT, "code", path), ...args);
}

/** Starts a command whose last argument is to be a free port. */
export async function listening(
  command: string[],
  port?: number,
): Promise<Service & { url: string }> {
  const chosen = port ?? (await freePort());
  const service = await startService([...command, `${chosen}`], chosen);
  return { ...service, url: `http://127.0.0.1:${chosen}/mcp` };
}

export async function startRedis(
  folder: string,
  port?: number,
): Promise<Service & { url: string }> {
  const settings = ["--bind", "127.0.0.1", "--dir", folder, "--appendonly", "yes", "--save", ""];
  const service = await listening(["redis-server", ...settings, "--port"], port);
  return { ...service, url: `redis://127.0.0.1:${service.port}` };
}
