import type { SignInOptions } from "../mcp/auth/sign-in.ts";
import { isServerError } from "../mcp/client/errors.ts";
import { DualEraTransport } from "../mcp/legacy/index.ts";
import {
  type ClientOptions,
  type HttpTransport,
  McpClient,
  type StdioTransport,
  type Target,
  transportFor,
  type WireEvent,
} from "../mcp/node/client.ts";
import { ErrorCode } from "../mcp/protocol/errors.ts";
import type { JsonObject, Result } from "../mcp/protocol/index.ts";
import { declaresTasks } from "../mcp/tasks/task.ts";
import { keepSecret } from "../terminal/secrets.ts";
import { color } from "../terminal/style.ts";
import { transcript } from "../terminal/transcript.ts";
import { curlFor } from "./curl.ts";

export interface CallOptions extends Pick<ClientOptions, "onInput" | "timeoutMs"> {
  /** Gets the transcript. */
  print?: (text: string) => void;
  /** Gets warnings, and a stdio server's logs. */
  warn: (text: string) => void;
  /** Answers a challenge by signing in, in place of a token that the user already has. */
  signIn?: SignInOptions;
  /** Declares the Tasks extension at once. Otherwise it is declared if the server requires it. */
  tasks?: boolean;
}

const CLIENT_INFO = { name: "mcp-workbook", version: "1.0.0" };

/** Lends `use` a client of the server, and closes it afterwards. */
export async function withServer<Value>(
  target: Target,
  { print, warn, onInput, timeoutMs, signIn, tasks }: CallOptions,
  use: (client: McpClient) => Promise<Value>,
  /** The method to show as a curl command at the end. */
  method?: string,
): Promise<Value> {
  const show = print && transcript(print);
  const sent = new Map<unknown, WireEvent>();
  const onWire = (event: WireEvent): void => {
    // A token from a sign-in has to be hidden too, in case a later reply repeats it.
    if (transport.kind === "http") keepSecret(transport.authorizationContext(), "$MCP_TOKEN");
    if (event.direction === "sent") sent.set(JSON.parse(event.body ?? "{}").method, event);
    show?.(event);
  };
  const onStderr = (text: string): void => warn(text.trimEnd());
  const transport: HttpTransport | StdioTransport =
    signIn && "url" in target
      ? new (await import("../mcp/auth/oauth-transport.ts")).OAuthTransport(target.url, {
          ...signIn,
          onWire,
        })
      : transportFor(target, { onWire, onWarning: warn, onStderr });
  const options: ClientOptions = {
    info: CLIENT_INFO,
    capabilities: onInput ? { elicitation: { form: {} } } : {},
    onInput,
    onWarning: warn,
    timeoutMs,
  };
  const bothEras = new DualEraTransport(transport, options);
  const withTasks = async () => {
    const { followTasks } = await import("../mcp/tasks/follow.ts");
    return use(new McpClient(bothEras, { ...options, extensions: [followTasks()] }));
  };
  try {
    if (tasks) return await withTasks();
    return await use(new McpClient(bothEras, options)).catch((error) => {
      if (requiresTasks(error)) return withTasks();
      throw error;
    });
  } finally {
    await bothEras.close();
    const command = "url" in target && method && curlFor(sent, method);
    if (command) print?.(`\n${color.bold("The same request with curl")}\n${command}`);
  }
}

export function send(client: McpClient, method: string, params: JsonObject): Promise<Result> {
  return client.request(method, params, method === "tools/call" ? { onProgress() {} } : {});
}

function requiresTasks(error: unknown): boolean {
  return (
    isServerError(error, ErrorCode.MissingRequiredClientCapability) &&
    declaresTasks(Object(Object(error.data).requiredCapabilities))
  );
}
