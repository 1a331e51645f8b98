import { randomUUID } from "node:crypto";
import { ErrorCode, type JsonObject, quoted } from "../../mcp/protocol/index.ts";
import { expectError, failUnless, fieldsOf, isText, resultOrSkip, skipUnless } from "../outcome.ts";
import { type Checks, itemsOrSkip, skipUnlessDeclared } from "../survey.ts";
import { isContentBlock, isResourceContents } from "./content.ts";

const HAS_SCHEME = /^[A-Za-z][A-Za-z\d+.-]*:/;
const VARIABLE = "[\\w%.-]+(\\*|:[1-9]\\d{0,3})?";
const EXPRESSION = new RegExp(`\\{[+#./;?&]?${VARIABLE}(,${VARIABLE})*\\}`, "g");

export const missingUri = (): string => `probe://no-such-resource/${randomUUID()}`;
export const missingName = (): string => `no-such-prompt-${randomUUID()}`;

function argumentsOf(prompt: JsonObject): JsonObject[] {
  return [prompt.arguments ?? []].flat().map(fieldsOf);
}

export const FEATURE_CHECKS: Checks = {
  "RSRC-1"(survey) {
    for (const {
      item: { uri, name },
      page,
    } of itemsOrSkip(survey, "resources/list")) {
      failUnless(isText(uri) && HAS_SCHEME.test(uri), `${quoted(String(uri))} is not a URI.`, page);
      failUnless(isText(name), `The resource ${quoted(uri)} has no name.`, page);
    }
  },

  "RSRC-2"(survey) {
    for (const {
      item: { uriTemplate, name },
      page,
    } of itemsOrSkip(survey, "resources/templates/list")) {
      const isTemplate = isText(uriTemplate) && !/[{}]/.test(uriTemplate.replace(EXPRESSION, ""));
      failUnless(
        isTemplate && isText(name),
        "A template lacks a name or a valid uriTemplate.",
        page,
      );
    }
  },

  async "RSRC-3"(survey) {
    const uri = itemsOrSkip(survey, "resources/list")[0]?.item.uri;
    const attempt = await survey.connection.ask("resources/read", { uri });
    const { contents } = resultOrSkip(attempt);
    const isValid = Array.isArray(contents) && contents.every(isResourceContents);
    failUnless(
      isValid,
      "contents is not a list of items with a uri, and text or a Base64 blob.",
      attempt,
    );
  },

  async "RSRC-4"(survey) {
    skipUnlessDeclared(survey, "resources");
    const attempt = await survey.connection.ask("resources/read", { uri: missingUri() });
    // A template such as {+uri} can match anything.
    skipUnless(
      ![attempt.result?.contents ?? []].flat().length && !attempt.result?.inputRequests,
      "The server has a resource for any URI.",
    );
    expectError(attempt, "A resource that does not exist", [ErrorCode.InvalidParams]);
  },

  "PRM-1"(survey) {
    for (const { item, page } of itemsOrSkip(survey, "prompts/list")) {
      const isNamed = [item, ...argumentsOf(item)].every(({ name }) => isText(name));
      failUnless(isNamed, "A prompt, or one of its arguments, has no name.", page);
    }
  },

  async "PRM-2"(survey) {
    const prompt = itemsOrSkip(survey, "prompts/list")[0]?.item ?? {};
    const values = argumentsOf(prompt)
      .filter(({ required }) => required)
      .map(({ name }) => [name, "example"]);
    const attempt = await survey.connection.ask("prompts/get", {
      name: prompt.name,
      arguments: Object.fromEntries(values),
    });
    const { messages } = resultOrSkip(attempt);
    const isMessage = ({ role, content }: JsonObject): boolean =>
      (role === "user" || role === "assistant") && isContentBlock(content);
    const isValid = Array.isArray(messages) && messages.map(fieldsOf).every(isMessage);
    failUnless(
      isValid,
      "Each message needs the role user or assistant, and one content block.",
      attempt,
    );
  },

  async "PRM-3"(survey) {
    skipUnlessDeclared(survey, "prompts");
    const attempt = await survey.connection.ask("prompts/get", { name: missingName() });
    expectError(attempt, "An unknown prompt", [ErrorCode.InvalidParams]);
    const prompts = survey.lists["prompts/list"].items.map(({ item }) => item);
    const needy = prompts.find((item) => argumentsOf(item).some(({ required }) => required));
    if (!needy) return;
    const bare = await survey.connection.ask("prompts/get", { name: needy.name, arguments: {} });
    expectError(bare, "A prompt without its required argument", [ErrorCode.InvalidParams]);
  },

  async "CMP-2"(survey) {
    skipUnlessDeclared(survey, "completions");
    const prompt = itemsOrSkip(survey, "prompts/list").find(
      ({ item }) => argumentsOf(item).length > 0,
    )?.item;
    skipUnless(prompt, "No prompt has an argument.");
    const attempt = await survey.connection.ask("completion/complete", {
      ref: { type: "ref/prompt", name: prompt.name },
      argument: { name: argumentsOf(prompt)[0]?.name, value: "" },
    });
    const { values } = fieldsOf(resultOrSkip(attempt).completion);
    const isValid = Array.isArray(values) && values.length <= 100 && values.every(isText);
    failUnless(isValid, "completion.values is not a list of at most 100 strings.", attempt);
  },

  async "CMP-3"(survey) {
    skipUnlessDeclared(survey, "completions");
    const params = {
      ref: { type: "ref/prompt", name: missingName() },
      argument: { name: "a", value: "" },
    };
    const attempt = await survey.connection.ask("completion/complete", params);
    expectError(attempt, "Completion for an unknown prompt", [ErrorCode.InvalidParams]);
    const bare = await survey.connection.ask("completion/complete");
    expectError(bare, "Completion with no parameters", [ErrorCode.InvalidParams]);
  },
};
