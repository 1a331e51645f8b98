import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { boundedValidator } from "../../mcp/client/known-tools.ts";
import {
  ErrorCode,
  findParamHeaders,
  isObject,
  type JsonObject,
  parseExactly,
  quoted,
  schemaFault,
} from "../../mcp/protocol/index.ts";
import { namesASecret } from "../../mcp/protocol/secret-names.ts";
import {
  Broken,
  expectError,
  failUnless,
  fieldsOf,
  isText,
  NotTestable,
  resultOrSkip,
  skipUnless,
} from "../outcome.ts";
import { type Checks, itemsOrSkip, namesIn, readList, type Survey } from "../survey.ts";
import { isContentBlock } from "./content.ts";

const NO_TOOL = "No tool is called unless you name one with --tool.";

export const TOOL_CHECKS: Checks = {
  "TOOL-1"(survey) {
    for (const {
      item: { name, inputSchema },
      page,
    } of itemsOrSkip(survey, "tools/list")) {
      failUnless(isText(name), "A tool has no name.", page);
      failUnless(
        isObject(inputSchema) && inputSchema.type === "object",
        `The inputSchema of ${quoted(name)} is not of type "object".`,
        page,
      );
      // A dialect that we cannot read is no fault of the server's.
      const fault = unlessThrown(() => schemaFault(inputSchema));
      failUnless(!fault, `The inputSchema of ${quoted(name)} is not valid: ${fault}.`, page);
    }
  },

  async "TOOL-2"(survey) {
    skipUnless(itemsOrSkip(survey, "tools/list").length > 1, "There is only one tool.");
    const first = namesIn(survey.lists["tools/list"]);
    for (let tries = 0; tries < 3; tries++) {
      const listing = await readList(survey.connection, "tools/list");
      const again = namesIn(listing);
      skipUnless(
        isDeepStrictEqual(again.toSorted(), first.toSorted()),
        "The set of tools changed meanwhile.",
      );
      failUnless(
        isDeepStrictEqual(again, first),
        "The same tools came in another order.",
        listing.pages[0],
      );
    }
  },

  "TOOL-3"(survey) {
    const seen = new Set<string>();
    for (const {
      item: { name },
      page,
    } of itemsOrSkip(survey, "tools/list")) {
      if (!isText(name)) continue;
      failUnless(
        /^[\w.-]{1,128}$/.test(name),
        `The name ${quoted(name)} has the wrong length or characters.`,
        page,
      );
      failUnless(!seen.has(name), `Two tools are named ${quoted(name)}.`, page);
      seen.add(name);
    }
  },

  "XH-1": (survey) => marksOf(survey, "XH-1"),
  "XH-2": (survey) => marksOf(survey, "XH-2"),

  "XH-7"(survey) {
    for (const { path, page } of marksOf(survey, "XH-7")) {
      failUnless(
        !namesASecret(path.at(-1) ?? ""),
        `${quoted(path.join("."))} looks like a secret, and goes in a header.`,
        page,
      );
    }
  },

  "TOOL-6"(survey) {
    const { result, attempt } = called(survey);
    failUnless(Array.isArray(result.content), "The result has no content list.", attempt);
  },

  "TOOL-7"(survey) {
    const { blocks, attempt } = called(survey);
    skipUnless(blocks.length > 0, "The result has no content blocks.");
    failUnless(
      blocks.every(isContentBlock),
      "A content block has an unknown type, or lacks a field.",
      attempt,
    );
  },

  async "TOOL-8"({ call, connection }) {
    skipUnless(call, NO_TOOL);
    const attempt = await connection.ask("tools/call", {
      name: `no-such-tool-${randomUUID()}`,
      arguments: {},
    });
    expectError(attempt, "An unknown tool", [ErrorCode.InvalidParams]);
    // With no name there is no Mcp-Name either, so on HTTP that may be what is refused.
    const nameless = await connection.ask("tools/call", { arguments: {} });
    expectError(nameless, "A call with no name", [
      ErrorCode.InvalidParams,
      ErrorCode.HeaderMismatch,
    ]);
  },

  "TOOL-10"(survey) {
    const {
      result,
      tool: { outputSchema },
      attempt,
    } = called(survey);
    skipUnless(
      isObject(outputSchema) && !result.isError,
      "The tool has no outputSchema, or reported an error.",
    );
    failUnless("structuredContent" in result, "The result has no structuredContent.", attempt);
    const checked = unlessThrown(() => ({
      fault: boundedValidator(outputSchema)(result.structuredContent),
    }));
    skipUnless(checked, "The outputSchema cannot be evaluated here.");
    failUnless(!checked.fault, `${checked.fault}.`, attempt);
  },

  "TOOL-11"(survey) {
    const { result, blocks, attempt } = called(survey);
    skipUnless("structuredContent" in result, "The result has no structuredContent.");
    const repeats = ({ text }: JsonObject): boolean =>
      isDeepStrictEqual(
        unlessThrown(() => parseExactly(String(text))),
        result.structuredContent,
      );
    failUnless(blocks.some(repeats), "No text block has the structured content as JSON.", attempt);
  },
};

function called({ call }: Survey) {
  skipUnless(call, NO_TOOL);
  const attempt = call.polls?.at(-1) ?? call.attempt;
  const result = call.polls ? attempt.result?.result : resultOrSkip(attempt);
  skipUnless(
    isObject(result) && result.resultType !== "task",
    "The tool's task gave no result in time.",
  );
  return { ...call, attempt, result, blocks: [result.content ?? []].flat().map(fieldsOf) };
}

function marksOf(survey: Survey, rule: string) {
  const marked = itemsOrSkip(survey, "tools/list").filter(({ item }) =>
    JSON.stringify(item).includes('"x-mcp-header"'),
  );
  skipUnless(marked.length > 0, "No tool uses x-mcp-header.");
  let hiddenByOtherFault = false;
  const marks = marked.flatMap(({ item, page }) => {
    try {
      return findParamHeaders(fieldsOf(item.inputSchema)).map(({ path }) => ({ path, page }));
    } catch (error) {
      const { message } = error as Error;
      if (message.endsWith(`(${rule})`))
        throw new Broken(`In ${quoted(String(item.name))}, ${message}.`, page);
      hiddenByOtherFault = true;
      return [];
    }
  });
  if (hiddenByOtherFault) throw new NotTestable("Another fault in x-mcp-header comes first.");
  return marks;
}

function unlessThrown<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
