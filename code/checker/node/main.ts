// A runner process. It is bundled, and `boot.cjs` starts it. It runs one job, and exits.
// Only our own known answers may share one.
import "../runner/lockdown.ts";
import { PassThrough, Writable } from "node:stream";
import { OVER_LIMIT, RUN_LIMITS } from "../limits.ts";
import type { Job } from "../runner/job.ts";
import { runJob } from "../runner/run.ts";
import { warmUp } from "../runner/warm-up.ts";
import { confine } from "./confine.ts";
import { replaceStdio } from "./operating-system.ts";
import { receive, send, stop } from "./pipe.ts";
import { nodeRuntime } from "./runtime.ts";

/** From `boot.cjs`. */
declare const boot: { codeCache(): Buffer; startLimits(): void };

let printed = 0;

function printing(): Writable {
  return new Writable({
    write(chunk, _encoding, done) {
      const output = String(chunk);
      printed += output.length;
      if (printed > RUN_LIMITS.outputCharacters) stop(OVER_LIMIT.output);
      send({ output });
      done();
    },
  });
}

async function main(mode: string | undefined): Promise<void> {
  // The real stdin and stdout are the channel, which nothing else may touch.
  replaceStdio({ stdin: new PassThrough().end(), stdout: printing(), stderr: printing() });
  if (mode === "standby" || mode === "cache") await warmUp(nodeRuntime, mode === "standby" ? 3 : 1);
  if (mode === "cache") return send({ codeCache: boot.codeCache().toString("base64") });
  const job = receive<Job>();
  boot.startLimits();
  if (!job.needs.includes("programs")) await confine(job.needs);
  send({ results: await runJob(job, nodeRuntime) });
  while (mode === "series") {
    const next = receive<Job>();
    boot.startLimits();
    send({ results: await runJob(next, nodeRuntime) });
  }
}

main(process.argv[3]).then(
  () => process.exit(0),
  (error) => stop(`The checks could not run: ${error?.stack}`),
);
