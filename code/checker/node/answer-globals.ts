// Node's globals, as an answer sees them.
import { processFor } from "../runner/answers-process.ts";
import { answersClock } from "../runner/clock.ts";
import type { Need } from "../runner/job.ts";
import { lock } from "../runner/lock.ts";
import { lazyGlobal } from "../runner/sandbox.ts";
import { stop } from "./pipe.ts";

export function answerGlobals(needs: Need[]): object {
  const globals = { Buffer, ...immediates() };
  lazyGlobal(globals, "process", answersProcess);
  if (needs.includes("sockets")) {
    lazyGlobal(globals, "fetch", () => {
      lock([Headers, Request, Response, ReadableStream]);
      return (...args: Parameters<typeof fetch>) => fetch(...args);
    });
  }
  return globals;
}

export function answersTimers(): Record<string, unknown> {
  const { setTimeout, setInterval, clearTimeout, clearInterval } = answersClock();
  return { setTimeout, setInterval, clearTimeout, clearInterval, ...immediates() };
}

/** Node's own handle is linked to the checks' handles, so an answer gets a stand-in. */
function immediates(): object {
  const handles = new WeakMap<object, NodeJS.Immediate>();
  return {
    setImmediate(action: (...args: unknown[]) => void, ...args: unknown[]): object {
      const standIn = { ref: () => standIn, unref: () => standIn };
      handles.set(
        standIn,
        setImmediate(() => action(...args)),
      );
      return standIn;
    },
    clearImmediate: (standIn: object): void => clearImmediate(handles.get(standIn)),
  };
}

export function answersProcess(): Record<string, unknown> {
  lock([process.stdin, process.stdout].map(Object.getPrototypeOf));
  const { arch, pid, platform, version, versions } = process;
  return Object.assign(processFor(process, stop), {
    ...{ arch, pid, platform, version, versions: { ...versions } },
    cwd: () => process.cwd(),
  });
}
