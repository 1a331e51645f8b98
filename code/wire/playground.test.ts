import { beforeEach, expect, test } from "vitest";
import { setEnvironment } from "../testing/index.suite.ts";
import { DOWN, ENTER, fakeTerminal, plain } from "../testing/terminal.suite.ts";
import { play, tour } from "./playground.ts";

// The sandbox adds to these two, and this puts them back.
beforeEach(() =>
  setEnvironment({ no_proxy: process.env.no_proxy, NO_PROXY: process.env.NO_PROXY }),
);

test("the tour shows what each fault really gets", async () => {
  const { written } = fakeTerminal();
  await tour();
  const shown = plain(written()).matchAll(
    /Fault: (.+?) ──.*?The answer was (\d+), with (?:error|a) (-?\w+)/gs,
  );
  expect([...shown].map(([, ...found]) => found.join(", "))).toEqual([
    "nothing, 200, result",
    "drop _meta, 400, -32602",
    "an old version, 400, -32022",
    "a wrong header, 400, -32020",
    "an altered cursor, 200, -32602",
    "altered state, 200, -32602",
  ]);
});

test("a learner predicts before the reply is shown, and is told whether that was right", async () => {
  const { press, shows, written } = fakeTerminal();
  const playing = play();
  await shows("Pick a request");
  await press(ENTER, /a wrong header +\[q\] quit/);
  await press("h", /Mcp-Method: prompts\/list.*What will come back\?/);
  expect(written()).not.toContain("Server → Client");
  await press(ENTER, /Not quite\. The answer was 400.*HDR-3.*Pick a request/);

  await press(DOWN.repeat(3) + ENTER, "[s] altered state");
  await press("n", "What will come back?");
  await press(ENTER, /Right\. The answer was 200.*Pick a request/);
  await press("escape");
  await playing;
});
