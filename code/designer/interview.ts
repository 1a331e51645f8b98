import { PROTOCOL_VERSION } from "../mcp/protocol/index.ts";
import type { Design, Fields, Handle, Prompt, Resource, Tool } from "./design-schema.ts";

export interface Question {
  /** Names the answer in the saved interview. */
  key: string;
  message: string;
  /** What to pick from, by the value that each gives. Otherwise the answer is typed. */
  choices?: Record<string, string>;
  /** What a typed answer has to match, and what to say if it does not. */
  form?: [RegExp, string];
  preset?: string;
}

export type Ask = (question: Question) => Promise<string>;

const WORD = "[A-Za-z][A-Za-z0-9_]{0,63}";
export const NAME: Question["form"] = [
  /^[A-Za-z][\w-]{0,63}$/,
  "Use ASCII letters, digits, _ and -, starting with a letter.",
];
const NAME_OR_END: Question["form"] = [
  new RegExp(`^(${WORD})?$`),
  "Use ASCII letters, digits and _, starting with a letter.",
];
const TYPED = `${WORD}\\??( *: *(string|integer|number|boolean|list|object|table))?`;
const FIELD_LIST: Question["form"] = [
  new RegExp(`^(${TYPED}( *, *${TYPED})*)?$`),
  "Write it like: title, count: integer, note?",
];
const SOMETHING: Question["form"] = [/\S/, "Write a few words."];
const HTTPS: Question["form"] = [/^https:\/\/[^\s#*]+$/, "Write an https URL."];

/** Asks about the domain only. The protocol's policies have one right answer, which is filled in. */
export async function interview(name: string, ask: Ask): Promise<Design> {
  const description = await ask({
    key: "description",
    message: "What is the server for?",
    form: SOMETHING,
  });
  const choices = { http: "As a service that many people use", stdio: "On one person's machine" };
  const isService =
    (await ask({ key: "transport", message: "Where does it run?", choices })) === "http";
  const authorization: Design["authorization"] = isService
    ? {
        callerFrom: "token",
        issuer: await ask({
          key: "issuer",
          message: "Who issues its tokens?",
          form: HTTPS,
          preset: "https://login.example.com",
        }),
        audience: await ask({
          key: "audience",
          message: "What will its URL be?",
          form: HTTPS,
          preset: "https://mcp.example.com/mcp",
        }),
      }
    : { callerFrom: "environment" };
  const scopes = (level: string) => (isService ? [`${name}:${level}`] : undefined);

  const handles = await each(
    ask,
    "handle",
    "An id that it makes and takes back later, such as draftId",
    askHandle,
  );
  const tools = await each(ask, "tool", "A tool, such as create_draft", async (tool, about) => {
    const asked = await askTool(tool, about, handles);
    return { ...asked, scopes: scopes(asked.effect === "read" ? "read" : "write") };
  });
  const resources = await each(
    ask,
    "resource",
    "A resource that a host can read, such as policy",
    async (item, about) => {
      const asked = await askResource(item, about, name);
      return { ...asked, scopes: asked.audience === "caller" ? scopes("read") : undefined };
    },
  );
  const prompts = await each(
    ask,
    "prompt",
    "A prompt that a user can pick, such as weekly_review",
    askPrompt,
  );

  const offered = { tools, resources, prompts };
  return {
    version: 1,
    name,
    description,
    transports: [isService ? "http" : "stdio"],
    discover: {
      supportedVersions: [PROTOCOL_VERSION],
      capabilities: (["tools", "resources", "prompts"] as const).filter(
        (kind) => offered[kind].length > 0,
      ),
    },
    metadata: {
      checkedOn: "every-request",
      required: ["protocolVersion", "clientCapabilities"],
      clientInfoUsedFor: ["logs"],
    },
    lists: { order: "name", variesBy: "nothing", cache: { ttlMs: 300_000, scope: "public" } },
    http: isService
      ? {
          listen: "network",
          checkedHeaders: ["MCP-Protocol-Version", "Mcp-Method", "Mcp-Name"],
          allowedOrigins: [],
        }
      : undefined,
    authorization,
    handles,
    ...offered,
  };
}

async function each<Item>(
  ask: Ask,
  kind: string,
  what: string,
  askOne: (name: string, about: Ask) => Promise<Item>,
) {
  const items: Item[] = [];
  for (;;) {
    const about: Ask = (question) =>
      ask({ ...question, key: `${kind}.${items.length}.${question.key}` });
    const name = await about({
      key: "name",
      message: `${what} (Enter for no more):`,
      form: NAME_OR_END,
    });
    if (name === "") return items;
    items.push(await askOne(name, about));
  }
}

async function askHandle(name: string, ask: Ask): Promise<Handle> {
  const owners = { caller: "Only the caller who made it", group: "Anyone in that caller's team" };
  const lifetime: Question["form"] = [
    /^[1-9]\d* ?(minute|hour|day|year)s?$/,
    "Write it like: 24 hours",
  ];
  return {
    name,
    owner: (await ask({
      key: "owner",
      message: `Who may use a ${name}?`,
      choices: owners,
    })) as Handle["owner"],
    expiresAfter: await ask({
      key: "lifetime",
      message: "How long does it last?",
      form: lifetime,
      preset: "24 hours",
    }),
    storedIn: "shared-store",
  };
}

async function askTool(name: string, ask: Ask, handles: Handle[]): Promise<Tool> {
  const effects = {
    read: "It only reads",
    add: "It adds something",
    change: "It changes something, reversibly",
    destroy: "It deletes, spends, or cannot be undone",
  };
  const known = handles.length > 0 ? `, ${handles.map((handle) => handle.name).join(", ")}` : "";
  const description = await ask({
    key: "description",
    message: `When should the model use ${name}?`,
    form: SOMETHING,
  });
  const effect = (await ask({
    key: "effect",
    message: "What does it do?",
    choices: effects,
  })) as Tool["effect"];
  const input = fieldsFrom(
    await ask({
      key: "input",
      message: `What does it take? (such as title, count: integer, note?${known})`,
      form: FIELD_LIST,
    }),
  );
  const output = fieldsFrom(
    await ask({ key: "output", message: "What does it give back?", form: FIELD_LIST }),
  );
  const confirm =
    effect === "destroy"
      ? await ask({ key: "confirm", message: "What is the user asked first?", form: SOMETHING })
      : undefined;
  return { name, description, effect, input, output, confirm };
}

async function askResource(name: string, ask: Ask, server: string): Promise<Resource> {
  const audiences = {
    caller: "It depends on who asks, or not all may see it",
    everyone: "It is the same for all, and no secret",
  };
  const form: Question["form"] = [
    /^[A-Za-z][A-Za-z\d+.-]*:([^\s{}]|\{[A-Za-z]\w*\})+$/,
    "Write it like: notes://drafts/{draftId}",
  ];
  const description = await ask({
    key: "description",
    message: `What does ${name} hold?`,
    form: SOMETHING,
  });
  const uri = await ask({
    key: "uri",
    message: "What is its URI?",
    form,
    preset: `${server.replaceAll("_", "-")}://${name}`,
  });
  const isShared =
    (await ask({ key: "audience", message: "Who is it for?", choices: audiences })) === "everyone";
  const cache = isShared
    ? ({ ttlMs: 3_600_000, scope: "public" } as const)
    : ({ ttlMs: 0, scope: "private" } as const);
  return { name, uri, description, audience: isShared ? "everyone" : "caller", cache };
}

async function askPrompt(name: string, ask: Ask): Promise<Prompt> {
  const description = await ask({
    key: "description",
    message: `What does a user pick ${name} for?`,
    form: SOMETHING,
  });
  const fields = fieldsFrom(
    await ask({ key: "arguments", message: "What do they fill in?", form: FIELD_LIST }),
  );
  const entries = Object.entries(fields ?? {}).map(([field, { optional }]) => [
    field,
    { optional },
  ]);
  return { name, description, arguments: fields && Object.fromEntries(entries) };
}

function fieldsFrom(list: string): Fields | undefined {
  const entries = [...list.matchAll(/(\w+)(\?)?(?: *: *(\w+))?/g)].map(
    ([, name, optional, type = "string"]) => {
      return [name, { type, optional: optional ? true : undefined }];
    },
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
