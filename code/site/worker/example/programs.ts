// Stands in for the files that start programs, which a browser cannot do.
import { once } from "node:events";
import { say } from "../../wording.ts";
import { createServer } from "./http.ts";

export class StdioTransport {
  constructor() {
    throw new Error(say.example.noPrograms);
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen();
  await once(server.close(), "close");
  return server.address().port;
}
