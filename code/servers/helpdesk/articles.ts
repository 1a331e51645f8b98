import type { McpServer } from "../../mcp/server/server.ts";

const PRODUCTS = ["calendar", "chat", "email", "laptop", "phone", "printer", "vpn", "wiki"];

const ADVICE = {
  access: "Ask your manager to approve it, then open a ticket that names what you need.",
  errors: "Copy the exact message into a ticket, with the time at which you saw it.",
  "first-use": "Sign in with your work account, and accept any update that is offered.",
  outage: "Look at the status page first. Open a ticket only if it shows nothing.",
  "sign-in": "Reset your password, wait five minutes, and try again.",
  slowness: "Restart it, and note in a ticket whether the problem comes back.",
};

export const ARTICLE_TOPICS = PRODUCTS.flatMap((product) =>
  Object.keys(ADVICE).map((problem) => `${product}/${problem}`),
);

/** The same for every caller, so they can be cached publicly. */
export function addArticles(server: McpServer): void {
  for (const product of PRODUCTS) {
    for (const [problem, advice] of Object.entries(ADVICE)) {
      server.resource(
        `help://articles/${product}/${problem}`,
        {
          name: `${product}/${problem}`,
          description: `What to do about ${problem} with the ${product}.`,
          mimeType: "text/markdown",
          cache: { ttlMs: 3_600_000, cacheScope: "public" },
        },
        () => `# ${product}: ${problem}\n\n${advice}\n`,
      );
    }
  }
}
