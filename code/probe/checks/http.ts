import { isLoopback } from "../../mcp/protocol/loopback.ts";
import { failUnless, skipIfBlocked, skipUnless } from "../outcome.ts";
import { type Checks, harmlessMethod, type Survey } from "../survey.ts";

export function urlOf({ connection: { transport } }: Pick<Survey, "connection">): URL {
  skipUnless(transport.kind === "http", "This is a rule of HTTP.");
  return transport.url;
}

export const HTTP_CHECKS: Checks = {
  async "HTTP-4"(survey) {
    urlOf(survey);
    const attempt = await survey.connection.notify("notifications/probe");
    const { status = 0, headers = {} } = attempt;
    failUnless(
      status === 202 || status >= 400,
      `A notification got ${status ? `HTTP ${status}` : "no reply"}.`,
      attempt,
    );
    const hasBody = Number(headers["content-length"]) > 0 || attempt.received.length > 0;
    failUnless(status !== 202 || !hasBody, "The 202 has a body.", attempt);
  },

  async "HTTP-5"(survey) {
    const { hostname } = urlOf(survey);
    // The second one catches a check that looks only at how an origin starts.
    for (const Origin of ["https://probe.invalid", "http://localhost.probe.invalid"]) {
      const attempt = await survey.connection.ask(
        harmlessMethod(survey),
        {},
        { headers: { Origin } },
      );
      if (attempt.status === 403) continue;
      skipIfBlocked(attempt);
      skipUnless(
        isLoopback(hostname) || hostname.startsWith("127."),
        "A remote server may allow any origin.",
      );
      failUnless(false, `A page from ${Origin} got HTTP ${attempt.status}, not 403.`, attempt);
    }
  },
};
