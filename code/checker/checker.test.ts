import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { versionsOf } from "../course/regions.ts";
import { eventually, runnersOf, scratchFolder } from "../testing/index.suite.ts";
import { Checker } from "./checker.ts";
import { RUN_LIMITS } from "./limits.ts";
import { verdictOf } from "./verdict.ts";

const exercise = findExercise(loadCourse(), "subtract-tool");
const { solution } = versionsOf(exercise);
const inHandler = (code) =>
  solution.replace(
    "structured({ difference: a - b })",
    `{ ${code}; return structured({ difference: a - b }); }`,
  );
const checker = new Checker({ standby: true });
afterAll(() => checker.close());

const check = (source, helpers) => checker.check({ exercise, source, helpers });
const firstFailure = ({ checks }) => checks.find(({ status }) => status === "failed")?.message;

/** Reaching a real limit takes seconds. The tests in `code/interop` do that. */
function withLimits(lower) {
  const real = { ...RUN_LIMITS };
  Object.assign(RUN_LIMITS, lower);
  return () => void Object.assign(RUN_LIMITS, real);
}

describe("code that never ends gets a verdict that names the cause", () => {
  beforeAll(() => withLimits({ processorMs: 1500, memoryBytes: 250e6 }));

  // These wait for a time limit, so each has a checker of its own and they wait together.
  test.concurrent.for([
    ["loops for ever", inHandler("for (;;) {}"), "endless loop"],
    [
      "loops through promises",
      inHandler("return (async () => { for (;;) await 0 })()"),
      "endless loop",
    ],
    [
      "eats buffers",
      inHandler("const all = []; for (;;) all.push(Buffer.alloc(5e7, 1))"),
      "out of memory",
    ],
    [
      "eats the heap",
      inHandler("const all = []; for (;;) all.push(new Array(1e6).fill(0.5))"),
      "out of memory",
    ],
    ["never settles", inHandler("return new Promise(() => {})"), "never settles"],
    ["never finishes loading", `await new Promise(() => {});\n${solution}`, "never settles"],
  ])("%s", { timeout: 180_000 }, async ([, source, cause], { expect }) => {
    const own = new Checker();
    expect(firstFailure(await own.check({ exercise, source }))).toContain(cause);
    expect((await own.check({ exercise, source: solution })).status).toBe("passed");
    await own.close();
  });
});

describe("code that misbehaves gets a verdict that names the cause", () => {
  test.each([
    [
      "floods the console",
      inHandler('for (;;) console.log("x".repeat(1000))'),
      "flooded the console",
    ],
    [
      "recurses for ever",
      inHandler("const again = () => again() + 1; again()"),
      "Maximum call stack",
    ],
    ["does not parse", `${solution}}`, /does not parse[\s\S]*At: +server\.ts:\d+/],
    [
      "declares a name twice",
      `let a; let a;\n${solution}`,
      /does not parse[\s\S]*already been declared/,
    ],
    ["is empty", "", "server.ts does not export createServer"],
    ["is UTF-16", Buffer.from(solution, "utf16le").toString(), "Save it as UTF-8"],
    ["imports what is not there", `import "./nowhere.ts";\n${solution}`, "nowhere.ts"],
    [
      "imports a package",
      `import "zod";\n${solution}`,
      /cannot import "zod".*node:assert.*node:util/,
    ],
    [
      "misspells an export",
      solution.replaceAll("structured", "structure"),
      "does not export structure",
    ],
    ["throws a huge error", `throw new Error("x".repeat(1e7));\n${solution}`, "xxx"],
    [
      "throws later",
      inHandler(
        'Promise.reject(new Error("forgotten")); return new Promise((r) => setImmediate(r, structured({ difference: a - b })))',
      ),
      "forgotten",
    ],
  ])("%s", async (_name, source, cause) => {
    const verdict = await check(source);
    expect(firstFailure(verdict)).toMatch(cause);
    expect(JSON.stringify(verdict).length).toBeLessThan(50_000);
  });
});

test.skipIf(process.platform !== "linux")("an interrupted loop leaves no process", async () => {
  const before = runnersOf(process.pid);
  const own = new Checker({ standby: true });
  const verdict = own.check({ exercise, source: "for (;;) {}" });
  await eventually(() => expect(runnersOf(process.pid)).not.toEqual(before));
  await own.close();
  expect(firstFailure(await verdict)).toContain("interrupted");
  expect(runnersOf(process.pid).filter((pid) => !before.includes(pid))).toEqual([]);
});

test("a failure is data: the cause, the place, the rule, the lesson and the exchange", async () => {
  const source = inHandler('console.log("got", a); throw new Error("mine")');
  const line = source.split("\n").findIndex((text) => text.includes("mine")) + 1;
  const { checks, output } = await check(source);
  const failed = checks.find(({ status }) => status === "failed");
  expect(failed).toMatchObject({
    cause: expect.stringContaining("mine"),
    at: { file: "server.ts", line },
    rule: expect.stringMatching(/^TOOL-\d+$/),
    lesson: expect.stringMatching(/^01-register-an-interface, ".+"$/),
    sent: expect.stringContaining('"method": "tools/call"'),
    received: expect.stringContaining("-32603"),
  });
  expect(failed.message.startsWith(failed.cause)).toBe(true);
  expect(output).toMatch(new RegExp(`got \\d+[\\s\\S]*Error: mine\n +at .*server\\.ts:${line}:`));
  expect(JSON.stringify([checks, output])).not.toMatch(/node_modules|dispatch\.ts|runner:/);
});

test("a wrong value is shown beside the one that was expected", async () => {
  const { checks } = await check(solution.replace("a - b", "b - a"));
  expect(checks.find(({ status }) => status === "failed")).toMatchObject({
    expected: '{ "difference": 5 }',
    actual: '{ "difference": -5 }',
  });
});

test("nothing carries over from one run to the next", async () => {
  const source = `if (globalThis.ran) throw new Error("stale"); globalThis.ran = true;\n${solution}`;
  expect([(await check(source)).status, (await check(source)).status]).toEqual([
    "passed",
    "passed",
  ]);
});

test.each([
  [
    "node:assert",
    'import assert from "node:assert/strict"; assert.deepEqual({ a }, { a }); assert(true)',
  ],
  ["a failing assert", 'import assert from "assert"; assert.throws(() => assert.ok(false))'],
  [
    "node:util",
    'import { inspect, isDeepStrictEqual, promisify } from "node:util"; inspect(isDeepStrictEqual([a], [b])); promisify(setTimeout)',
  ],
  [
    "node:crypto",
    'import crypto from "node:crypto"; crypto.createHmac("sha256", crypto.randomBytes(8)).update("a").digest("hex")',
  ],
  [
    "web crypto",
    'crypto.randomUUID(); crypto.subtle.digest("SHA-256", new TextEncoder().encode("a"))',
  ],
  [
    "node:events",
    'import { EventEmitter } from "node:events"; class Bus extends EventEmitter {} const bus = new Bus(); bus.emit = () => true; bus.on("a", () => {})',
  ],
  ["node:zlib", 'import * as zlib from "node:zlib"; zlib.gunzipSync(zlib.gzipSync("a"))'],
  ["node:stream", 'import { Readable } from "node:stream"; Readable.from(["a"]).toArray()'],
  [
    "node:path and node:url",
    'import path from "node:path"; import { pathToFileURL } from "node:url"; pathToFileURL(path.resolve("a"))',
  ],
  [
    "its own error class",
    'class Mine extends Error { constructor() { super("a"); this.name = "Mine"; Error.captureStackTrace(this, Mine) } } new Mine()',
  ],
  [
    "a method of its own name",
    "const own = {}; own.toString = () => ''; const list = []; list.push = () => 0; server.tool = server.tool",
  ],
  [
    "dates, numbers and locales",
    'new Date(Date.now()).toISOString(); Math.random(); (1).toLocaleString("en"); new Intl.Collator("en").compare("a", "b"); new Float64Array(1)',
  ],
  [
    "timers and signals",
    "clearTimeout(setTimeout(() => {}, 9).unref()); setImmediate(() => {}); queueMicrotask(() => {}); AbortSignal.any([AbortSignal.timeout(9)])",
  ],
  [
    "the web's classes",
    'new Headers({ a: "b" }).get("a"); new Response("a").text(); structuredClone(new Map()); btoa("a")',
  ],
  ["a copy of a body", 'new Response("a").clone()'],
  ["import.meta and a countdown", "let n = import.meta.url.length; while (n-->0) {}"],
  [
    "an enum and a parameter property",
    "enum Kind { A } class Box { constructor(readonly kind: Kind) {} } new Box(Kind.A)",
  ],
  [
    "text that looks like code",
    'if ("<!-- import(a) --> import.meta eval(a)".length !== 38) throw new Error("changed") /* import("x") */',
  ],
])("an honest answer can use %s", async (_name, code) => {
  const imports = code.match(/import [^;(]+ from "[^"]+";/g) ?? [];
  const body = imports.reduce((rest, line) => rest.replace(line, ""), code);
  expect(firstFailure(await check(imports.join("") + inHandler(body)))).toBeUndefined();
});

test("an answer can import files of the learner's own, and sees them change", async () => {
  const source = `import { minus } from "./helper.js";\n${solution.replace("a - b", "minus(a, b)")}`;
  const withSign = (sign) =>
    check(source, {
      "helper.ts":
        'import data from "./data.json" with { type: "json" }; export const minus = (a: number, b: number) => data.sign * (a - b);',
      "data.json": JSON.stringify({ sign }),
    });
  expect([firstFailure(await withSign(1)), (await withSign(-1)).status]).toEqual([
    undefined,
    "failed",
  ]);
});

test.each([
  ["makes no assertion", "() => {}", "This check tested nothing"],
  ["loses a failed assertion", '() => { try { expect(1, "Lost").toBe(2) } catch {} }', "Lost"],
])("a check fails that %s", async (_name, body, cause) => {
  const checks = `import { check, expect } from "mcp-workbook/harness"; check("a", "WB-1", ${body});`;
  const dir = scratchFolder({ "check.test.ts": checks });
  expect(
    firstFailure(await checker.check({ exercise: { ...exercise, dir }, source: "" })),
  ).toContain(cause);
});

test("no check is not a pass, and neither is a skip", () => {
  const of = (...statuses) =>
    verdictOf(
      "x",
      statuses.map((status) => ({ status })),
    ).status;
  expect([of(), of("passed", "skipped"), of("skipped", "failed"), of("passed")]).toEqual([
    "failed",
    "skipped",
    "failed",
    "passed",
  ]);
});
