import { AnswerLoader } from "../../checker/runner/answer-loader.ts";
import type { Job, Runtime } from "../../checker/runner/job.ts";
import { lock } from "../../checker/runner/lock.ts";
import type * as Bundle from "./example/modules.ts";

/** Thrown by `process.exit`, so that the lines after the call do not run. */
const EXIT = Symbol("exit");

/**
 * Runs a lesson's example in the same sandbox as an answer, with more that it may import.
 * `script` is the bundle of example/modules.ts. It is sent with the order, so exercises never load it.
 */
export async function runExample(job: Job, script: string, runtime: Runtime): Promise<void> {
  const bundle = { exports: {} as typeof Bundle };
  new Function("module", "require", script)(bundle, runtime.checkModule);
  const { globals, modulesFor } = bundle.exports;
  const usual = runtime.answerGlobals([]) as { process: object };
  Object.assign(usual.process, {
    exit() {
      throw EXIT;
    },
  });
  const loader = new AnswerLoader(job, {
    ...runtime,
    answerModules: () => ({ ...runtime.answerModules([]), ...modulesFor(job.answer) }),
    answerGlobals: () => ({ ...usual, ...lock(globals) }),
  });
  const uncaught = new Promise((_resolve, reject) => runtime.onUncaught(reject));
  const finished = loader.newCopy()(`./${job.file}`).then(runtime.nextTurn);
  await Promise.race([finished, uncaught]).catch((error) => {
    if (error !== EXIT) throw error;
  });
}
