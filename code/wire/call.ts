import type { SignInOptions } from "../mcp/auth/sign-in.ts";
import {
  type ClientOptions,
  type Target,
  transportFor,
  type WireEvent,
} from "../mcp/client/index.ts";
import { dualEraClient } from "../mcp/legacy/index.ts";
import type { JsonObject, Result } from "../mcp/protocol/index.ts";
import { color } from "../terminal/style.ts";
import { transcript } from "../terminal/transcript.ts";
import { curlCommand } from "./curl.ts";

export interface CallOptions extends Pick<ClientOptions, "onInput" | "timeoutMs"> {
  /** Gets the transcript. */
  print?: (text: string) => void;
  /** Gets warnings, and a stdio server's logs. */
  warn: (text: string) => void;
  /** Answers a challenge by signing in, in place of a token that the user already has. */
  signIn?: SignInOptions;
}

const CLIENT_INFO = { name: "mcp-workbook", version: "1.0.0" };

export async function callServer(
  target: Target,
  method: string,
  params: JsonObject,
  { print, warn, onInput, timeoutMs, signIn }: CallOptions,
): Promise<Result> {
  const show = print && transcript(print);
  let request: WireEvent | undefined;
  const onWire =
    show &&
    ((event: WireEvent): void => {
      const isOurs = event.direction === "sent" && JSON.parse(event.body ?? "{}").method === method;
      if (isOurs) request = event;
      show(event);
    });
  const onStderr = (text: string): void => warn(text.trimEnd());
  const transport =
    signIn && "url" in target
      ? new (await import("../mcp/auth/oauth-transport.ts")).OAuthTransport(target.url, {
          ...signIn,
          onWire,
        })
      : transportFor(target, { onWire, onWarning: warn, onStderr });
  const client = dualEraClient(transport, {
    info: CLIENT_INFO,
    capabilities: onInput ? { elicitation: { form: {} } } : {},
    onInput,
    onWarning: warn,
    timeoutMs,
  });
  // If the user interrupts, closing at least ends a child's input.
  const close = (): void => void client.close();
  process.on("exit", close);
  try {
    return await client.request(method, params, method === "tools/call" ? { onProgress() {} } : {});
  } finally {
    process.off("exit", close);
    await client.close();
    if (request && "url" in target) {
      print?.(`\n${color.bold("The same request with curl")}\n${curlCommand(target.url, request)}`);
    }
  }
}
