import { UsageError } from "../../course/usage-error.ts";
import { type ServeSettings, serve } from "../../servers/serve.ts";

export async function run(options: ServeSettings & { http?: boolean }): Promise<void> {
  if (Boolean(options.stdio) === Boolean(options.http)) {
    throw new UsageError("Choose one transport: --stdio, or --http --port N");
  }
  if (options.server !== "demo-server" && options.server !== "helpdesk") {
    throw new UsageError("--server is demo-server or helpdesk");
  }
  await serve({ ...options, sealingKey: process.env.MCP_SEALING_KEY });
}
