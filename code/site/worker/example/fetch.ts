// `fetch` and `Request` as on Node, for the servers in http.ts.
import { onAbort } from "../../../mcp/protocol/timers.ts";
import { type IncomingMessage, request } from "./http.ts";

const WITHOUT_BODY = [204, 205, 304];

/** A browser's own drops the headers that a page may not set, such as Host and Origin. */
export class Request extends globalThis.Request {
  readonly #headers: Headers;

  constructor(input: RequestInfo | URL, init?: RequestInit) {
    super(input, init);
    this.#headers = new Headers(init?.headers ?? (input instanceof Request ? input.headers : []));
    // The browser adds this one for some kinds of body.
    const type = super.headers.get("content-type");
    if (type && !this.#headers.has("content-type")) this.#headers.set("content-type", type);
  }

  override get headers(): Headers {
    return this.#headers;
  }

  override clone(): Request {
    return new Request(super.clone(), { headers: this.#headers });
  }
}

/** It follows no redirect. */
export async function fetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const given = new Request(input, init);
  const body = Buffer.from(await given.arrayBuffer());
  const { url, method, headers, signal } = given;
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers: Object.fromEntries(headers) }, (reply) => {
      const { statusCode: status = 0, statusMessage: statusText } = reply;
      const stream = WITHOUT_BODY.includes(status) ? null : streamOf(reply, outgoing);
      const response = new Response(stream, {
        status,
        statusText,
        headers: reply.headers as Record<string, string>,
      });
      resolve(Object.defineProperty(response, "url", { value: url }));
    });
    outgoing.on("error", (cause) => reject(new TypeError("fetch failed", { cause })));
    onAbort(signal, () => {
      reject(signal.reason);
      outgoing.destroy();
    });
    outgoing.end(body);
  });
}

function streamOf(reply: IncomingMessage, connection: { destroy(): void }): ReadableStream {
  const chunks = reply[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(new Uint8Array(value));
    },
    cancel: () => connection.destroy(),
  });
}
