import { equals, iterableEquality, typeEquality } from "@vitest/expect";
import { processFor } from "../../checker/runner/answers-process.ts";
import type { ModuleTable, Runtime } from "../../checker/runner/job.ts";
import { lock } from "../../checker/runner/lock.ts";
import { answersCrypto } from "../../checker/runner/sandbox.ts";
import { createDemoServer } from "../../servers/demo-server.ts";
import * as crypto from "./node/crypto.ts";
import { nextTick, setImmediate } from "./node/globals.ts";
import { getEventListeners } from "./node/listeners.ts";
import {
  events,
  format,
  inspect,
  PassThrough,
  Readable,
  Transform,
  Writable,
} from "./node/packages.js";
import * as timers from "./node/timers.ts";
import { withStdio } from "./stdio.ts";

export const SERVERS: ModuleTable = { "mcp-workbook/servers": () => ({ createDemoServer }) };

/** `stop` ends the run with this reason. */
export function workerRuntime(stop: (reason: string) => never): Runtime {
  const answersProcess = () => processFor(process, stop);
  // For what the lean runner leaves out.
  Object.assign(process, { exit: answersProcess().exit });
  const isDeepStrictEqual = (a: unknown, b: unknown): boolean =>
    equals(a, b, [iterableEquality, typeEquality], true);
  const modules: ModuleTable = {
    "node:buffer": () => ({ Buffer }),
    "node:crypto": () => ({ ...crypto, ...answersCrypto(), webcrypto: answersCrypto() }),
    "node:events": () => ({
      default: events,
      EventEmitter: events,
      once: events.once,
      getEventListeners,
    }),
    "node:process": answersProcess,
    "node:stream": () => ({ PassThrough, Readable, Transform, Writable }),
    "node:timers/promises": () => ({ ...timers }),
    "node:url": () => ({ URL, URLSearchParams }),
    "node:util": () => ({ format, inspect, isDeepStrictEqual, TextDecoder, TextEncoder }),
  };
  const locked = Object.entries(modules).map(([name, make]) => [
    name,
    () => lock({ default: make(), ...make() }),
  ]);

  return {
    checkModule: (specifier) => ({ ...modules, ...SERVERS })[specifier]?.(),
    answerModules: () => Object.fromEntries(locked),
    answerGlobals() {
      lock([Buffer, PassThrough, Writable, setImmediate, nextTick]);
      return { Buffer, setImmediate, process: answersProcess() };
    },
    // A browser has no clock for processor time, so a busy machine cannot be told from a slow one.
    slowdown: () => 1,
    // A rejection that nothing handles is reported by a task that is queued after the current one.
    nextTurn: () =>
      timers
        .setImmediate()
        .then(() => timers.setImmediate())
        .then(() => timers.setTimeout(0)),
    onUncaught(listener) {
      self.addEventListener("unhandledrejection", ({ reason }) => listener(reason));
      self.addEventListener("error", (event) => {
        event.preventDefault();
        listener(event.error);
      });
    },
    os: {
      withStdio,
      makeFolder: () => stop("This check needs real files. Run it on your own computer."),
    },
  };
}
