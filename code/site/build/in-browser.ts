// Which parts of the course need an operating system. The tests run all the others in a browser.
import { join } from "node:path";
import { CHECK_FILE, type Exercise } from "../../course/course.ts";
import { readText } from "../../course/files.ts";

const CHECK_MODULES =
  /^(mcp-workbook\/(protocol|server|client|legacy|tasks|auth|todo|harness|servers)|node:(buffer|crypto|events|process|stream|timers\/promises|url|util)|zod|@modelcontextprotocol\/server|\.\/.*)$/;
const NOT_FOR_CHECKS =
  /\b(serveHttp|httpHandler|serveProtected|shutdownRequested|StdioTransport|connectHttp|scratchFolder|createHelpdesk|FileStore)\b/;

/** An example also has what worker/example/modules.ts adds. */
const EXAMPLE_MODULES =
  /^(mcp-workbook\/(protocol|server|client|legacy|tasks|auth|example|servers|deploy|designer|probe|practice-issuer)|node:(buffer|crypto|events|fs|http|path|process|readline|stream(\/consumers|\/promises)?|timers\/promises|url|util)|jose|zod|@modelcontextprotocol\/server|\.\/.*)$/;
const NOT_FOR_EXAMPLES =
  /\b(shutdownRequested|StdioTransport|runNginx|findProgram|createHelpdesk|FileStore|(?!readFileSync)\w+Sync)\b/;

function importsOnly(source: string, modules: RegExp, missingNames: RegExp): boolean {
  const imports = [...source.matchAll(/^import (?!type )([^;]*?)from "([^"]+)"/gm)];
  return imports.every(
    ([, names = "", module = ""]) => modules.test(module) && !missingNames.test(names),
  );
}

/** For one file of an example. */
export function runsInBrowser(source: string): boolean {
  return importsOnly(source, EXAMPLE_MODULES, NOT_FOR_EXAMPLES);
}

export function isCheckedInBrowser(
  { needs = [], dir }: Exercise,
  checks = readText(join(dir, CHECK_FILE)),
): boolean {
  return (
    needs.every((need) => need === "sdk") && importsOnly(checks, CHECK_MODULES, NOT_FOR_CHECKS)
  );
}
