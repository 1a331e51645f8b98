// The SDK at its fastest: schemas made once, and only the tools that a measurement needs.
// Arguments: the number of tools, and a port or nothing for stdio.
import { z } from "zod";
import { createSdkAdder } from "../../peers/sdk-demo-server.ts";
import { serveWithSdk } from "../../peers/sdk-serve.ts";

const [count, port] = process.argv.slice(2);
const fill = { inputSchema: z.object({ size: z.int() }) };

await serveWithSdk(() => {
  const server = createSdkAdder();
  for (let n = 1; n < Number(count); n++) {
    server.registerTool(`fill_${n}`, fill, ({ size }) => ({
      content: [{ type: "text", text: "x".repeat(size) }],
    }));
  }
  return server;
}, port);
