// The package as a library, and what a learner's first start installs.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packedFiles } from "../cli/vendor.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { scratchFolder } from "../testing/index.suite.ts";
import { installedFrom } from "./installed.suite.ts";
import { run } from "./npm.ts";

const PROGRAM = `
import { inProcess, McpClient } from "mcp-workbook/client";
import { McpError } from "mcp-workbook/protocol";
import { McpServer, text } from "mcp-workbook/server";

const inputSchema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] } /*const*/;
const server = new McpServer({ name: "a", version: "1" }).tool("twice", { inputSchema }, ({ n }) => {
  if (n < 0) throw new McpError(-32602, "Too small");
  return text(String(2 * n));
});
const client = new McpClient(inProcess(server));
console.log(JSON.stringify((await client.callTool("twice", { n: 21 })).content));
console.log(await client.callTool("twice", { n: -1 }).catch((error) => error.message));
`;
const OUTPUT = /^\[{"type":"text","text":"42"}\]\n.*Too small/;

const { exports } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
const importsOf = (names) =>
  names.map((name) => `import "mcp-workbook${name.slice(1)}";`).join("\n");

test.each(["tarball", "git URL"])(
  "from a %s, the library runs under plain node, and has declarations",
  async (route) => {
    const home = await installedFrom(route);
    const write = (name, text) => writeFileSync(join(home, name), text);
    rmSync(join(home, "node_modules", "tsx"), { recursive: true });
    // The harness runs only inside a check.
    write(
      "app.mjs",
      importsOf(Object.keys(exports).filter((name) => name !== "./harness")) + PROGRAM,
    );
    expect(await run(home, "node", "app.mjs")).toMatch(OUTPUT);
    expect(await run(home, "node", "--conditions=browser", "app.mjs")).toMatch(OUTPUT);

    const typed = PROGRAM.replace("/*const*/", "as const");
    const library = ["./auth", "./legacy", "./tasks", "./probe", "./designer", "./servers"];
    const tsc = [
      "tsc",
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--types",
      "node",
      "app.mts",
    ];
    write("app.mts", importsOf(library) + typed);
    const opened = await run(home, "npx", ...tsc, "--listFiles");
    expect(opened).toContain("mcp-workbook/dist/types/mcp/node/server.d.ts");
    expect(opened).not.toContain("mcp-workbook/code/");
    write("app.mts", typed.replace("String(2 * n)", "n"));
    await expect(run(home, "npx", ...tsc)).rejects.toThrow("'number' is not assignable");
  },
);

test("from a git URL with scripts off, the command runs, and so does the library under tsx", async () => {
  const home = await installedFrom("git URL with scripts off");
  writeFileSync(join(home, "app.mts"), PROGRAM);
  expect(await run(home, "npx", "tsx", "app.mts")).toMatch(OUTPUT);
  await run(home, "npx", "mcp-workbook", "init", "course", "--lessons", "1");
  await expect(run(join(home, "course"), "npx", "mcp-workbook", "check")).rejects.toThrow("failed");
});

test("init packs the files that npm packs", async () => {
  const [{ files }] = JSON.parse(await run(PACKAGE_ROOT, "npm", "pack", "--dry-run", "--json"));
  expect(packedFiles()).toEqual(files.map(({ path }) => path).sort());
});

test("a learner's first start installs at most 120 MB, and no maintainer's tool", async () => {
  const clone = scratchFolder();
  await run(clone, "git", "clone", PACKAGE_ROOT, ".");
  expect(await run(clone, "npm", "start", "-s", "--", "list")).toContain("subtract-tool");
  expect(Number.parseInt(await run(clone, "du", "-sm", "node_modules"), 10)).toBeLessThanOrEqual(
    120,
  );
  expect(existsSync(join(clone, "node_modules", "@biomejs", "biome"))).toBe(false);
  await expect(run(clone, "npx", "--no", "vitest", "run", "exercises/01-subtract")).rejects.toThrow(
    /Tests .*failed/,
  );

  // With scripts on, this runs "prepare", which must not compile a clone.
  await run(clone, "npm", "install", "--omit=dev", "--no-ignore-scripts");
  expect(await run(clone, "git", "status", "--short", "--ignored")).toBe("!! node_modules/\n");
});

test("a copy that cannot be written to keeps its bundles in the user's cache", async () => {
  const home = await installedFrom("tarball");
  const own = join(home, "node_modules", "mcp-workbook", "node_modules");
  // A file in the folder's place stops root too, which a read-only folder does not.
  mkdirSync(own, { recursive: true });
  writeFileSync(join(own, ".cache"), "");
  const demo = (cache) =>
    run(home, "env", `XDG_CACHE_HOME=${cache}`, "npx", "mcp-workbook", "demo");
  expect(await demo(join(home, "cache"))).toContain("Discovered");
  expect(await run(home, "find", "cache", "-name", "code-cache")).toContain("cli-demo");
  expect(await demo(join(own, ".cache"))).toContain("Discovered");
});
