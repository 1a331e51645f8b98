import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { withoutAnswerKeys } from "./answer-keys.ts";
import { type Course, HIDDEN_CHECK_FILE } from "./course.ts";
import { readText } from "./files.ts";
import { CONTENT_FOLDER } from "./manifest.ts";
import { PACKAGE_ROOT } from "./paths.ts";
import { stubOf } from "./regions.ts";

const SHARED_FILES = [
  ".vscode/launch.json",
  "docs/glossary.md",
  "docs/reference.md",
  "docs/rules.md",
  "outputs/skill-mcp-server-designer.md",
  "outputs/design.schema.json",
  "outputs/room-booking/design.yaml",
];

const README = `# My MCP workbook

\`\`\`sh
npm install   # once; it also gives your editor its types
npm start     # the tutor
\`\`\`

If you already have the \`mcp-workbook\` command, it works in this folder with no install.
\`npx vitest exercises/NN-id\` checks one exercise without the tutor, and
\`npm start -s -- submit\` makes an archive to hand in.

Your answers are in \`exercises/\`. Your progress and backups are in \`.mcp-workbook/\`.
`;

const VITEST_CONFIG = `import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["exercises/*/check.test.ts", "outputs/**/*.test.ts"],
    // Some checks run the answer as a program, so vitest sees no import of it.
    watchTriggerPatterns: [
      { pattern: /(exercises\\/[^/]+)\\/[^/]+$/, testsToRun: (_file, [, dir]) => dir + "/check.test.ts" },
    ],
    // The workbook's harness loads your TypeScript, so vitest has to run it too.
    server: { deps: { inline: ["mcp-workbook"] } },
  },
});
`;

/** The content of a fresh workspace, by path from its root. */
export function workspaceFiles(
  { lessons, exercises }: Course,
  packagePath: string,
  hasSolutions: boolean,
): Map<string, string> {
  const files = new Map([
    ["README.md", README],
    [".gitignore", "node_modules/\n.mcp-workbook/backups/\n"],
    ["package.json", packageJsonFor(packagePath, { start: "mcp-workbook" })],
    [
      "tsconfig.json",
      json({
        compilerOptions: compilerOptions(),
        exclude: ["**/*.test.ts", "node_modules", "vendor"],
      }),
    ],
    ["vitest.config.ts", VITEST_CONFIG],
  ]);
  for (const path of SHARED_FILES) files.set(path, readText(join(PACKAGE_ROOT, path)));

  function add(path: string, text: string, isOwn: boolean): void {
    const shown = hasSolutions ? text : withoutAnswerKeys(path, text);
    files.set(path, shown);
    if (isOwn) files.set(`${CONTENT_FOLDER}/${path}`, shown);
  }
  for (const { dir, folder, isOwn } of lessons) {
    for (const [name, text] of filesIn(dir)) add(`lessons/${folder}/${name}`, text, isOwn);
  }
  for (const exercise of exercises) {
    const { dir, folder, file, isOwn, solutionDir } = exercise;
    for (const [name, text] of filesIn(dir).set(file, stubOf(exercise)))
      add(`exercises/${folder}/${name}`, text, isOwn);
    for (const [name, text] of isOwn && hasSolutions ? filesIn(solutionDir) : []) {
      if ([file, "README.md"].includes(name))
        files.set(`${CONTENT_FOLDER}/solutions/${folder}/${name}`, text);
    }
  }
  return files;
}

function filesIn(dir: string): Map<string, string> {
  const entries = existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : [];
  return new Map(
    entries
      .filter((entry) => entry.isFile() && !/^\.|~$/.test(entry.name))
      .filter(({ name }) => name !== HIDDEN_CHECK_FILE)
      .map(({ name }) => [name, readText(join(dir, name))]),
  );
}

/** A package.json for a folder whose code imports the workbook, which is at `packagePath`. */
export function packageJsonFor(packagePath: string, scripts: Record<string, string>): string {
  const { dependencies } = readJson("package.json");
  const { vitest, tsx, jose, typescript, zod } = dependencies;
  return json({
    private: true,
    type: "module",
    scripts,
    devDependencies: {
      "@modelcontextprotocol/server": dependencies["@modelcontextprotocol/server"],
      "@types/node": dependencies["@types/node"],
      jose,
      "mcp-workbook": `file:${packagePath}`,
      tsx,
      typescript,
      vitest,
      zod,
    },
  });
}

export function compilerOptions(): object {
  return readJson("tsconfig.json").compilerOptions;
}

function readJson(path: string) {
  return JSON.parse(readText(join(PACKAGE_ROOT, path)));
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
