// The runner: an answer and its checks go in, and their results come out. It reads no disk and needs
// no Node. `lockdown.ts` has to be evaluated before it, and a learner's job is the only one that it runs.
import { describe, diagnose, placeOf } from "../harness/diagnose.ts";
import * as harness from "../harness/index.ts";
import { OVER_LIMIT } from "../limits.ts";
import { type CheckResult, type Failure, failed } from "../verdict.ts";
import { AnswerLoader, stackNameOf } from "./answer-loader.ts";
import {
  type Compiled,
  compile,
  LoadError,
  type ModuleBody,
  withoutImportMeta,
} from "./compile.ts";
import { current, host, type Registered } from "./host.ts";
import type { Job, Runtime } from "./job.ts";
import { LIBRARY } from "./lazy-modules.js";
import { lock } from "./lock.ts";
import { Patience, TimedOut } from "./patience.ts";

const CHECK_FILE = "check.test.ts";
const MAX_UNCAUGHT = 3;

export async function runJob(job: Job, runtime: Runtime): Promise<CheckResult[]> {
  const patience = new Patience(runtime.slowdown);
  const uncaught: CheckResult[] = [];
  runtime.onUncaught((error) => {
    if (uncaught.length === MAX_UNCAUGHT) return;
    const cause = `An error was thrown where nothing catches it: ${describe(error)}`;
    uncaught.push(failed("your code handles its errors", { cause, at: placeOf(error) }));
  });

  try {
    await patience.within(loadChecks(job, runtime), OVER_LIMIT.load);
  } catch (error) {
    return [failed("your file loads", whyNotLoaded(error))];
  }
  const results: CheckResult[] = [];
  let hasStalled = false;
  for (const check of current.checks) {
    const { name, rule } = check;
    try {
      if (hasStalled) throw new TimedOut("Not run, because an earlier check never finished.");
      results.push(await patience.within(runCheck(check), OVER_LIMIT.check));
    } catch (error) {
      // The stalled check's code is still under way, and would disturb the others.
      results.push(
        failed(name, { ...(!hasStalled && diagnose(error)), cause: describe(error), rule }),
      );
      hasStalled = true;
    }
  }
  await runtime.nextTurn();
  patience.end();
  return [...results, ...uncaught];
}

async function runCheck({ run }: Registered): Promise<CheckResult> {
  const result = await run();
  for (const cleanUp of current.cleanUps.splice(0).reverse()) await cleanUp();
  return result;
}

function whyNotLoaded(error: unknown): Failure {
  const at = (error instanceof LoadError && error.at) || placeOf(error);
  const isOurs = error instanceof LoadError || error instanceof TimedOut;
  return {
    cause: (isOurs ? "" : "Your file threw an error while it was loading:\n") + describe(error),
    at,
  };
}

/** Checks are our own code, so they run outside the sandbox. Loading them registers each check. */
export async function loadChecks(job: Job, runtime: Runtime): Promise<void> {
  const loader = new AnswerLoader(job, runtime);
  let firstCopy: ReturnType<AnswerLoader["newCopy"]> | undefined;
  const files = Object.entries(job.answer);
  host.os = runtime.os;
  current.checks = [];
  current.loadCopy = (file) => loader.newCopy()(file) as Promise<Record<string, unknown>>;
  current.sources = new Map(files.map(([file, text]) => [stackNameOf(file), { file, text }]));

  async function loadLocal(specifier: string): Promise<object> {
    if (specifier === `./${job.file}?raw`)
      return { __esModule: true, default: job.answer[job.file] };
    firstCopy ??= loader.newCopy();
    return firstCopy(specifier);
  }

  const local = new Map<string, object>();
  function require(specifier: string): object {
    if (specifier === "mcp-workbook/harness" || specifier === "vitest") return harness;
    // Locked, because a check may hand the library's objects to an answer that never imports it.
    if (Object.hasOwn(LIBRARY, specifier)) return lock({ ...LIBRARY[specifier]?.() });
    const module = local.get(specifier) ?? runtime.checkModule(specifier);
    if (module) return module;
    throw new LoadError(`The checks import ${specifier}, which the runner does not have.`);
  }

  const { code, localImports } = compileChecks(job);
  for (const specifier of localImports) local.set(specifier, await loadLocal(specifier));
  const body: ModuleBody = Reflect.apply(Reflect.get(globalThis, "eval"), undefined, [
    withoutImportMeta(code),
  ]);
  const importLater = async (name: string) =>
    name.startsWith(".") ? loadLocal(name) : require(name);
  await body({}, require, importLater, { url: `file:///${CHECK_FILE}` });
}

const compiledChecks = new Map<string, Compiled>();

function compileChecks({ checks }: Job): Compiled {
  try {
    const compiled = compiledChecks.get(checks) ?? compile(CHECK_FILE, checks, CHECK_FILE);
    compiledChecks.set(checks, compiled);
    return compiled;
  } catch (error) {
    const { message, at } = error as LoadError;
    throw new LoadError(message.replace("Your file", "The checks' own file"), at);
  }
}
