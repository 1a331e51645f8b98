import { ErrorCode } from "../protocol/errors.ts";
import {
  type Completion,
  type CompletionRef,
  isListMethod,
  type ListMethod,
  type Prompt,
  type PromptResult,
  type ReadResourceResult,
  type Resource,
  type ResourceTemplate,
  type Tool,
  type ToolResult,
} from "../protocol/features.ts";
import type { JsonObject, JsonRpcNotification } from "../protocol/messages.ts";
import { checkNumbers } from "../protocol/options.ts";
import type { DiscoverResult, Result, SubscriptionFilter } from "../protocol/types.ts";
import { isCacheable, ResultCache } from "./cache.ts";
import { ClientError, isServerError } from "./errors.ts";
import { KnownTools } from "./known-tools.ts";
import { allPages } from "./pages.ts";
import { Requester, type RequesterOptions, type RequestOptions } from "./requester.ts";
import { answer, type RoundOptions, untilComplete } from "./rounds.ts";
import type { Transport } from "./transport.ts";

/** An optional part of the protocol, which adds a kind of result to `tools/call` (VER-5). */
export interface ClientExtension {
  id: string;
  resultType: string;
  /** Turns a result of that kind into the tool's own result. */
  resolve(result: Result, client: McpClient, options: RequestOptions): Promise<Result>;
}

export interface ClientOptions extends RequesterOptions, RoundOptions {
  /** Each one is declared in the capabilities of every request. */
  extensions?: readonly ClientExtension[];
  /** Hears of tools that were left out of a list. Writes to stderr by default. */
  onWarning?: (warning: string) => void;
}

export interface ListenOptions extends Pick<RequestOptions, "signal" | "onNotification"> {
  /** Gets the part of the filter that the server honours. Changes before this were missed. */
  onAcknowledged?: (honoured: SubscriptionFilter) => void;
}

/** There is nothing to connect: each call below is complete in itself. */
export class McpClient {
  readonly #transport: Transport;
  readonly #options: ClientOptions;
  readonly #requester: Requester;
  readonly #cache = new ResultCache();
  readonly #tools = new KnownTools();

  constructor(transport: Transport, options: ClientOptions = {}) {
    checkNumbers(options, { maxRounds: 1 });
    this.#transport = transport;
    this.#options = options;
    this.#requester = new Requester(transport, {
      ...options,
      capabilities: capabilitiesOf(options),
    });
  }

  /** Any method. A list is followed to its last page, and questions are answered on the way. */
  request(method: string, params: JsonObject = {}, options: RequestOptions = {}): Promise<Result> {
    if (isListMethod(method)) return this.#list(method, params, options);
    if (method === "tools/call") return this.#call(params, options);
    return this.#fetch(method, params, options);
  }

  discover(options?: RequestOptions): Promise<DiscoverResult> {
    return this.request("server/discover", {}, options) as Promise<DiscoverResult>;
  }

  async listTools(options?: RequestOptions): Promise<Tool[]> {
    return (await this.request("tools/list", {}, options)).tools as Tool[];
  }

  async listPrompts(options?: RequestOptions): Promise<Prompt[]> {
    return (await this.request("prompts/list", {}, options)).prompts as Prompt[];
  }

  async listResources(options?: RequestOptions): Promise<Resource[]> {
    return (await this.request("resources/list", {}, options)).resources as Resource[];
  }

  async listResourceTemplates(options?: RequestOptions): Promise<ResourceTemplate[]> {
    const result = await this.request("resources/templates/list", {}, options);
    return result.resourceTemplates as ResourceTemplate[];
  }

  callTool(name: string, args: JsonObject = {}, options?: RequestOptions) {
    const params = { name, arguments: args };
    return this.request("tools/call", params, options) as Promise<Result & ToolResult>;
  }

  readResource(uri: string, options?: RequestOptions): Promise<ReadResourceResult> {
    return this.request("resources/read", { uri }, options) as Promise<ReadResourceResult>;
  }

  getPrompt(name: string, args: Record<string, string> = {}, options?: RequestOptions) {
    const params = { name, arguments: args };
    return this.request("prompts/get", params, options) as Promise<Result & PromptResult>;
  }

  async complete(
    ref: CompletionRef,
    argument: { name: string; value: string },
    filled?: Record<string, string>,
  ): Promise<Completion> {
    const params = { ref, argument, context: filled && { arguments: filled } };
    return (await this.request("completion/complete", params)).completion as Completion;
  }

  /** Resolves when the server ends the subscription cleanly, and rejects on a drop (SUB-7). */
  async listen(notifications: SubscriptionFilter, options: ListenOptions = {}): Promise<void> {
    const onNotification = (message: JsonRpcNotification): void => {
      if (message.method === "notifications/subscriptions/acknowledged") {
        this.#cache.drop();
        options.onAcknowledged?.(message.params?.notifications ?? {});
      } else {
        this.#cache.notice(message);
        options.onNotification?.(message);
      }
    };
    const { signal } = options;
    await this.#requester.send(
      "subscriptions/listen",
      { notifications },
      { signal, onNotification },
    );
  }

  /** Puts a server's question to `onInput`, if it is of a kind that this client has declared. */
  answer(question: unknown): Promise<JsonObject> {
    return answer(question, this.#options);
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  async #list(method: ListMethod, params: JsonObject, options: RequestOptions): Promise<Result> {
    let pagesAsked = 0;
    const fetchPage = (pageParams: JsonObject): Promise<Result> => {
      pagesAsked += 1;
      return this.#fetch(method, pageParams, options);
    };
    const result = await allPages(method, params, fetchPage).catch((error) => {
      if (pagesAsked === 1 || !isServerError(error, ErrorCode.InvalidParams)) throw error;
      // The server refused a cursor, so the earlier pages may be out of date too (PAGE-4).
      this.#cache.drop(method);
      return allPages(method, params, fetchPage);
    });
    if (method === "tools/list") {
      const { onWarning = console.warn } = this.#options;
      const overHttp = this.#transport.kind === "http";
      result.tools = this.#tools.learn(result.tools as Tool[], overHttp, onWarning);
    }
    return result;
  }

  async #call(params: JsonObject, options: RequestOptions): Promise<Result> {
    const { result } = await untilComplete(
      params,
      async (round) => {
        const reply = await this.#callOnce(round, options);
        const extension = this.#options.extensions?.find(
          (each) => each.resultType === reply.resultType,
        );
        return extension ? extension.resolve(reply, this, options) : reply;
      },
      this.#options,
    );
    this.#tools.checkOutput(params.name, result);
    return result;
  }

  /** Every round goes through here, so every round carries the Mcp-Param headers (XH-4). */
  async #callOnce(params: JsonObject, options: RequestOptions, mayRelearn = true): Promise<Result> {
    const headers = { ...this.#tools.headersFor(params), ...options.headers };
    try {
      return await this.#requester.send("tools/call", params, { ...options, headers });
    } catch (error) {
      if (!mayRelearn || !isServerError(error, ErrorCode.HeaderMismatch)) throw error;
      this.#cache.drop("tools/list");
      await this.listTools({ signal: options.signal });
      return this.#callOnce(params, options, false);
    }
  }

  async #fetch(method: string, params: JsonObject, options: RequestOptions): Promise<Result> {
    const cacheable = isCacheable(method, params);
    const context = this.#transport.authorizationContext?.();
    const cached = cacheable && this.#cache.get(method, params, context);
    if (cached) return cached;

    const keep = this.#cache.prepare(method, params, context);
    const send = (round: JsonObject): Promise<Result> =>
      this.#requester.send(method, round, options);
    // A broken stream cannot resume (HTTP-10). A read is safe to send again; a tool call is not.
    const sendOrResend = (round: JsonObject): Promise<Result> =>
      send(round).catch((error) => {
        if (cacheable && error instanceof ClientError && error.kind === "dropped")
          return send(round);
        throw error;
      });
    const { result, rounds } = await untilComplete(params, sendOrResend, this.#options);
    // An answer that depended on user input is never cached (CACHE-3).
    const sameCaller = context === this.#transport.authorizationContext?.();
    if (cacheable && rounds === 1 && sameCaller) keep(result);
    return result;
  }
}

function capabilitiesOf({ capabilities = {}, extensions = [] }: ClientOptions) {
  if (extensions.length === 0) return capabilities;
  const declared = Object.fromEntries(extensions.map(({ id }) => [id, {}]));
  return { ...capabilities, extensions: { ...declared, ...capabilities.extensions } };
}
