import { checkHealth, isAcceptable, probe } from "../../probe/index.ts";
import { renderReport } from "../../probe/report-view.ts";
import { safe } from "../../terminal/style.ts";
import { jsonObject } from "../json-argument.ts";
import { readTarget, type TargetOptions } from "../target.ts";

interface Options extends TargetOptions {
  json?: boolean;
  health?: boolean;
  tool?: string;
  arguments: string;
  timeout: number;
}

export async function run(options: Options): Promise<number> {
  const target = readTarget(options);
  const timeoutMs = options.timeout * 1000;
  if (options.health) {
    const state = await checkHealth(target, timeoutMs);
    console.log(safe(options.json ? JSON.stringify(state) : `${state.health} (${state.message})`));
    return state.health === "healthy" ? 0 : 1;
  }
  const args = jsonObject(options.arguments, "--arguments");
  const tool = options.tool === undefined ? undefined : { name: options.tool, arguments: args };
  const report = await probe(target, { timeoutMs, tool });
  console.log(options.json ? safe(JSON.stringify(report, null, 2)) : renderReport(report));
  return isAcceptable(report) ? 0 : 1;
}
