import {
  McpServer,
  serveStdio,
  structured,
  toolError,
} from "mcp-workbook/server";

const MAX_GRAMS = 20_000;

function quote(grams: number) {
  if (grams > MAX_GRAMS) {
    process.stdout.write(`refused ${grams} g`);
    return toolError(`A parcel can weigh at most ${MAX_GRAMS} g.`);
  }
  const cents = 300 + 150 * Math.ceil(grams / 1000);
  console.info(JSON.stringify({ grams, cents }));
  return structured({ cents });
}

/** The entry point. It serves until stdin closes. */
export async function main(): Promise<void> {
  const server = new McpServer({ name: "postage", version: "1.0.0" });
  server.tool(
    "quote",
    {
      description: "Give the postage for a parcel, in cents.",
      inputSchema: {
        type: "object",
        properties: { grams: { type: "integer", minimum: 1 } },
        required: ["grams"],
        additionalProperties: false,
      },
    },
    ({ grams }) => quote(grams),
  );

  console.log("postage is ready");
  await serveStdio(server);
}
