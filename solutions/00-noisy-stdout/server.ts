import {
  McpServer,
  serveStdio,
  structured,
  toolError,
} from "mcp-workbook/server";

const MAX_GRAMS = 20_000;

function quote(grams: number) {
  if (grams > MAX_GRAMS) {
    // <solution>
    console.error(`refused ${grams} g`);
    // <stub>
    //| process.stdout.write(`refused ${grams} g`);
    // </solution>
    return toolError(`A parcel can weigh at most ${MAX_GRAMS} g.`);
  }
  const cents = 300 + 150 * Math.ceil(grams / 1000);
  // <solution>
  console.error(JSON.stringify({ grams, cents }));
  // <stub>
  //| console.info(JSON.stringify({ grams, cents }));
  // </solution>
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

  // <solution>
  // stdout belongs to the protocol, so every log goes to stderr.
  console.error("postage is ready");
  // <stub>
  //| console.log("postage is ready");
  // </solution>
  await serveStdio(server);
}
