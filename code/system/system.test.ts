import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fc, scratchFolder, spyOn, spyOnFiles } from "../testing/index.suite.ts";
import { renameWhenFree } from "./folders.ts";
import { quoted } from "./shell.ts";

test.skipIf(process.platform === "win32")("a POSIX shell gives back each quoted argument", () => {
  const marks = fc.constantFrom(..."a é'\"$`\\#%?*~;&|<>(){}!\n=-");
  const words = fc.sample(fc.string({ unit: marks }), 300);
  const printed = execFileSync("sh", [
    "-c",
    `printf '%s\\0' ${words.map((word) => quoted(word)).join(" ")}`,
  ]);
  expect(String(printed).split("\0").slice(0, -1)).toEqual(words);
});

test.each([
  ["C:\\work\\design.yaml", "C:\\work\\design.yaml"],
  ["C:\\My Work\\a,b", '"C:\\My Work\\a,b"'],
  ["it's $5", "'it''s $5'"],
])("on Windows, %s is written as %s", (argument, written) => {
  expect(quoted(argument, "win32")).toBe(written);
});

test("on Windows, a rename waits for a program that has the file open", async () => {
  const folder = scratchFolder({ a: "" });
  spyOn(process, "platform", "get").mockReturnValue("win32");
  spyOnFiles("rename")
    .mockRejectedValueOnce({ code: "EPERM" })
    .mockRejectedValueOnce({ code: "EBUSY" });
  await renameWhenFree(join(folder, "a"), join(folder, "b"));
  expect(existsSync(join(folder, "b"))).toBe(true);
  await expect(renameWhenFree(join(folder, "a"), join(folder, "c"))).rejects.toThrow("ENOENT");
});
