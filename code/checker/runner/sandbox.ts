// The world that an answer lives in: a global object of its own, on built-ins that nobody can change.
import { ClientError } from "../../mcp/client/errors.ts";
import { McpError } from "../../mcp/protocol/errors.ts";
import { RequestContext } from "../../mcp/server/context.ts";
import { answersClock } from "./clock.ts";
import { type ModuleBody, withoutImportMeta } from "./compile.ts";
import type { Job, Runtime } from "./job.ts";
import { lock } from "./lock.ts";

/** An answer can come by these through any value that it is given, so they are locked at once. */
const COMMON =
  "AbortController AbortSignal DOMException Event EventTarget TextDecoder TextEncoder URL URLSearchParams".split(
    " ",
  );
/** These take time to load, so each is locked when an answer first names it. */
const ON_DEMAND =
  `atob btoa Blob ByteLengthQueuingStrategy CountQueuingStrategy CustomEvent Float32Array
  Float64Array FormData Headers Intl queueMicrotask ReadableStream Request Response structuredClone
  TextDecoderStream TextEncoderStream TransformStream WeakRef WritableStream`.split(/\s+/);

const realGlobal = (name: string): unknown => Reflect.get(globalThis, name);

let clock: object | undefined;

/** The part of the set-up that no job changes, so a waiting process can do it early. */
function lockSharedGlobals(): void {
  lock([...COMMON.map(realGlobal), ClientError, McpError, RequestContext]);
  clock ??= answersClock();
}

/** Gives a function that evaluates compiled modules. Modules of one sandbox share its globals. */
export function newSandbox({ needs }: Job, runtime: Runtime): (code: string) => ModuleBody {
  lockSharedGlobals();
  const compartment = new Compartment();
  const own = compartment.globalThis;
  Object.assign(own, clock, { console: answersConsole(), global: own });
  for (const name of [...COMMON, ...ON_DEMAND]) lazyGlobal(own, name, () => lock(realGlobal(name)));
  lazyGlobal(own, "crypto", answersCrypto);
  own.fetch = (): never => {
    throw new Error("This exercise needs no network, so fetch is not available.");
  };
  Object.defineProperties(own, Object.getOwnPropertyDescriptors(runtime.answerGlobals(needs)));
  const evaluate = (code: string): ModuleBody =>
    compartment.evaluate(pastTheCensor(code), { __rejectSomeDirectEvalExpressions__: false });
  return (code) => {
    try {
      return evaluate(code);
    } catch {
      // These two changes would alter a string too, so they are made only if the code needs them.
      return evaluate(withoutImportMeta(code).replace(/(?<=[\w\])])-->(?=\s*[\w(])/g, "-- >"));
    }
  };
}

export function lazyGlobal(owner: object, name: string, make: () => unknown): void {
  const settle = (value: unknown): unknown =>
    Reflect.get(Object.defineProperty(owner, name, { value, writable: true }), name);
  Object.defineProperty(owner, name, {
    get: () => settle(make()),
    set: settle,
    configurable: true,
  });
}

/** The answer's own object, so it may redirect `console.log`. Each call goes to the current console. */
function answersConsole(): object {
  const names =
    "assert count debug dir error group groupEnd info log table time timeEnd timeLog trace warn";
  const forward =
    (name: string) =>
    (...items: unknown[]) =>
      void Reflect.apply(Reflect.get(console, name), console, items);
  return Object.fromEntries(names.split(" ").map((name) => [name, forward(name)]));
}

export function answersCrypto(): object {
  lock([realGlobal("CryptoKey"), realGlobal("SubtleCrypto")]);
  return lock({
    subtle: crypto.subtle,
    randomUUID: () => crypto.randomUUID(),
    getRandomValues: (array: Uint8Array<ArrayBuffer>) => crypto.getRandomValues(array),
  });
}

/**
 * SES refuses any text that looks like a dynamic import or an HTML comment, even inside a string or
 * a comment. An escape hides it from that test, and means the same. Real imports are gone by now.
 */
function pastTheCensor(code: string): string {
  return code
    .replace(/\bimport(?=\s*(\(|\/[/*]))/g, "imp\\u006frt")
    .replaceAll("<!--", "<\\u0021--")
    .replaceAll("-->", "-\\u002d>");
}
