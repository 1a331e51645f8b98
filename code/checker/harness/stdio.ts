import { Console } from "node:console";
import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { record } from "./evidence.ts";

export interface StdioRun {
  /** The lines of stdout. */
  stdout: string[];
  stderr: string;
}

/**
 * Runs an entry point with its own stdin, stdout, stderr and console. It is given `messages`, one
 * a line, and then the end of input. `start` has to resolve when the program is done.
 */
export async function runOnStdio(start: () => unknown, messages: unknown[]): Promise<StdioRun> {
  const streams = {
    stdin: new PassThrough(),
    stdout: new PassThrough(),
    stderr: new PassThrough(),
  };
  const written = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    streams[name].setEncoding("utf8").on("data", (text: string) => {
      written[name] += text;
    });
  }
  const input = messages.map((item) => (typeof item === "string" ? item : JSON.stringify(item)));
  streams.stdin.end(input.map((line) => `${line}\n`).join(""));

  const realConsole = globalThis.console;
  const real = Object.keys(streams).map((name) => [
    name,
    Object.getOwnPropertyDescriptor(process, name),
  ]);
  for (const [name, value] of Object.entries(streams)) {
    Object.defineProperty(process, name, { value, configurable: true });
  }
  globalThis.console = new Console(streams.stdout, streams.stderr);
  try {
    await start();
    await nextTurn();
  } finally {
    globalThis.console = realConsole;
    Object.defineProperties(process, Object.fromEntries(real));
    record(input.join("\n"), `stdout:\n${written.stdout}stderr:\n${written.stderr}`);
  }
  const stdout = written.stdout === "" ? [] : written.stdout.replace(/\n$/, "").split("\n");
  return { stdout, stderr: written.stderr };
}
