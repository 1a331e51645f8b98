import { PassThrough, Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished } from "vitest";
import { replaceStdio } from "../checker/node/operating-system.ts";
import { eventually } from "./index.suite.ts";

export { stripVTControlCharacters as plain };
export const ENTER = "\r";
export const DOWN = "\x1b[B";

const CURSOR_HOME = "\x1b[H";

/** Puts this process in a terminal for one test, which types into it and reads what it shows. */
export function fakeTerminal({ columns = 80, rows = 24 } = {}) {
  let written = "";
  let keyAt = 0;
  const stdin = Object.assign(new PassThrough(), {
    isTTY: true,
    isRaw: false,
    setRawMode: (isRaw) => Object.assign(stdin, { isRaw }),
  });
  const write = (chunk, _encoding, done) => done(void (written += chunk));
  // A prompt ends its output when it is done, unless that is marked as a standard stream.
  const stdout = Object.assign(new Writable({ write }), {
    isTTY: true,
    _isStdio: true,
    columns,
    rows,
  });
  onTestFinished(replaceStdio({ stdin, stdout, stderr: stdout }));

  const terminal = {
    stdin,
    /** All that was written, with its escape codes. */
    written: () => written,
    /** The lines of the last full-screen frame. */
    lines: () => stripVTControlCharacters(written.split(CURSOR_HOME).at(-1)).split("\n"),
    /** Waits for text to appear after the last key. Line breaks count as spaces. */
    async shows(text) {
      const since = () => stripVTControlCharacters(written.slice(keyAt)).replace(/\s+/g, " ");
      await eventually(() => expect(since()).toMatch(text));
      // A prompt listens for keys from the turn after it is drawn.
      await nextTurn();
    },
    async press(keys, thenShows = "") {
      keyAt = written.length;
      // After a real Escape byte, readline waits half a second for the rest of a sequence.
      if (keys === "escape") stdin.emit("keypress", undefined, { name: "escape" });
      else stdin.write(keys);
      await terminal.shows(thenShows);
    },
    resize: (size) => Object.assign(stdout, size).emit("resize"),
  };
  return terminal;
}
