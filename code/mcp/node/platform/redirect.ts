import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { RedirectListener } from "../../auth/redirect-listener.ts";

/** Where the browser lands after sign-in: a loopback port, as RFC 8252 has native apps do. */
export async function listenForRedirect(port = 0): Promise<RedirectListener> {
  const waiting = new Map<string | null, (parameters: URLSearchParams) => void>();
  const server = createServer(({ url = "" }, response) => {
    const parameters = new URLSearchParams(url.slice(url.indexOf("?") + 1));
    // Any page can send a browser here, so a request with another state is ignored.
    const deliver = waiting.get(parameters.get("state"));
    response.writeHead(deliver ? 200 : 404, { "Content-Type": "text/plain", Connection: "close" });
    response.end(deliver ? "You can close this tab and go back to the program.\n" : "Not found\n");
    deliver?.(parameters);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    uri: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    waitFor: (state, signal) =>
      new Promise<URLSearchParams>((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", () => reject(new Error("The sign-in was not finished")));
        waiting.set(state, resolve);
      }).finally(() => waiting.delete(state)),
    close: () => server.close().closeAllConnections(),
  };
}
