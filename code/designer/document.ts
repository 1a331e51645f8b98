import { inProcess } from "../mcp/client/index.ts";
import { type JsonObject, modernRequest } from "../mcp/protocol/index.ts";
import { formatJson } from "../terminal/json.ts";
import { safe } from "../terminal/style.ts";
import { variablesOf } from "./criteria/criterion.ts";
import type { Design, Fields } from "./design-schema.ts";
import { previewServer } from "./preview.ts";
import { sampleOf } from "./schemas.ts";

/** Escapes a designer's text, so that it is not read as Markdown in a paragraph or a table cell. */
export function plain(text = ""): string {
  return safe(text.trim())
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|&~$#!@]|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

function table(title: string, headings: string[], rows: (string | undefined)[][]): string {
  if (rows.length === 0) return "";
  const line = (cells: (string | undefined)[]): string => `| ${cells.map(plain).join(" | ")} |`;
  return [
    `## ${title}\n`,
    line(headings),
    `|${"---|".repeat(headings.length)}`,
    ...rows.map(line),
  ].join("\n");
}

function fieldNames(fields: Fields = {}): string {
  return Object.entries(fields)
    .map(
      ([name, { optional, columns }]) =>
        `${name}${optional ? "?" : ""}${columns ? ` (${fieldNames(columns)})` : ""}`,
    )
    .join(", ");
}

/** `ending` is a last section, on how to run what was built. */
export async function designDocument(design: Design, ending = ""): Promise<string> {
  const { authorization, lists, http } = design;
  const parts = [
    `# ${plain(design.name)}\n\n${plain(design.description)}`,
    `## Shape\n\n${diagram(design)}`,
    table(
      "Tools",
      ["Name", "Does", "Effect", "Takes", "Gives", "Scopes", "Asks"],
      design.tools.map((tool) => {
        const questions = [
          tool.confirm,
          ...(tool.asks ?? []).map(({ mode, message }) => `(${mode}) ${message}`),
        ];
        return [
          tool.name,
          tool.description,
          tool.effect,
          fieldNames(tool.input),
          fieldNames(tool.output),
          tool.scopes?.join(", "),
          questions.filter(Boolean).join(" "),
        ];
      }),
    ),
    table(
      "Handles",
      ["Name", "Names", "Owner", "Expires after", "Stored in"],
      design.handles.map((handle) => [
        handle.name,
        handle.description,
        handle.owner,
        handle.expiresAfter,
        handle.storedIn,
      ]),
    ),
    table(
      "Resources",
      ["URI", "Holds", "For", "Cache", "Scopes"],
      design.resources.map(({ uri, description, audience, cache, scopes }) => [
        uri,
        description,
        audience,
        `${cache.scope}, ${cache.ttlMs} ms`,
        scopes?.join(", "),
      ]),
    ),
    table(
      "Prompts",
      ["Name", "For", "Arguments"],
      design.prompts.map((prompt) => [
        prompt.name,
        prompt.description,
        Object.keys(prompt.arguments ?? {}).join(", "),
      ]),
    ),
    table(
      "Policies",
      ["Subject", "Policy"],
      [
        ["Transports", design.transports.join(", ")],
        ["Metadata", `Each request needs ${design.metadata.required.join(" and ")}.`],
        [
          "Lists",
          `Order: ${lists.order}. They vary by ${lists.variesBy}. Cache: ${lists.cache.scope}, ${lists.cache.ttlMs} ms.`,
        ],
        [
          "Caller",
          [
            `From: ${authorization.callerFrom}`,
            authorization.issuer && `issuer ${authorization.issuer}`,
            authorization.audience && `audience ${authorization.audience}`,
          ]
            .filter(Boolean)
            .join("; "),
        ],
        ...(http
          ? [
              [
                "HTTP",
                `Listens on: ${http.listen}. Checks ${http.checkedHeaders.join(", ")}. Allowed origins: ${http.allowedOrigins.join(", ") || "none"}.`,
              ],
            ]
          : []),
      ],
    ),
    table(
      "Assumptions",
      ["To confirm"],
      (design.assumptions ?? []).map((item) => [item]),
    ),
    table(
      "Refused",
      ["Left out"],
      (design.refused ?? []).map((item) => [item]),
    ),
    `## Example messages\n\nThese were recorded from this design's server, before any handler was written.`,
    ...(await exampleMessages(design)),
    ending,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Names hold only letters, digits, _ and -, so they are safe as labels. */
function diagram({ tools, resources, prompts, handles }: Design): string {
  const lines = [
    ...tools.map(
      ({ name, confirm }, index) =>
        `model --> tool${index}["${name}${confirm ? " (asks first)" : ""}"]`,
    ),
    ...resources.map(({ name }, index) => `host --> resource${index}[/"${name}"/]`),
    ...prompts.map(({ name }, index) => `user --> prompt${index}(["${name}"])`),
    ...handles.flatMap(({ name }, at) => [
      `handle${at}[("${name}")]`,
      ...tools.flatMap(({ input = {}, output = {} }, index) => {
        if (Object.hasOwn(input, name)) return `tool${index} -. takes .-> handle${at}`;
        return Object.hasOwn(output, name) ? `tool${index} == issues ==> handle${at}` : [];
      }),
      ...resources.flatMap(({ uri }, index) =>
        variablesOf(uri).includes(name) ? `resource${index} -. takes .-> handle${at}` : [],
      ),
    ]),
  ];
  return `\`\`\`mermaid\nflowchart LR\n  ${lines.join("\n  ")}\n\`\`\``;
}

async function exampleMessages(design: Design): Promise<string[]> {
  const transport = inProcess(previewServer(design));
  const tool = design.tools.find(({ confirm }) => confirm) ?? design.tools[0];
  const requests: [string, string, JsonObject][] = [["Discovery", "server/discover", {}]];
  if (tool)
    requests.push([
      `Calling ${plain(tool.name)}`,
      "tools/call",
      { name: tool.name, arguments: sampleOf(tool.input) },
    ]);
  const block = (message: object): string =>
    `\`\`\`json\n${safe(formatJson(message)).replace(/"s1\.[\w-]{40,}"/, '"<sealed>"')}\n\`\`\``;
  return Promise.all(
    requests.map(async ([title, method, params], index) => {
      const request = modernRequest(index + 1, method, params, { elicitation: {} });
      return `### ${title}\n\n${block(request)}\n\n${block((await transport.request(request)).message)}`;
    }),
  );
}
