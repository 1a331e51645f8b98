import type { RedirectListener } from "../auth/redirect-listener.ts";

export async function listenForRedirect(_port?: number): Promise<RedirectListener> {
  throw new Error("This runtime cannot listen on a port, so signing in needs the redirect option");
}
