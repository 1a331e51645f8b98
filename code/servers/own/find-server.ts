import { once } from "node:events";
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../bundle/cached-bundle.js";
import type { Endpoint } from "../../mcp/server/endpoint.ts";
import { handServersTo, type Offer } from "./hand-over.ts";
import type { Launcher, Supplies } from "./supplies.ts";

export interface ServerFile {
  file: string;
  /** An exercise's launch.ts, which knows what its answer needs. */
  launcher?: string;
  /** The command line that the file sees. */
  args?: string[];
}

type Exports = Record<string, unknown>;

const FORMS =
  "Export a function createServer that returns an McpServer, or call serveStdio(server).";

/** Runs a learner's file, and gives its server. Gives undefined if the program served by itself. */
export async function findServer(
  { file, launcher, args = [] }: ServerFile,
  supplies: Supplies,
  adapt: (endpoint: Endpoint) => Endpoint,
): Promise<Offer | undefined> {
  let listens = false;
  const offered = new Promise<Offer>((take) =>
    handServersTo({
      take,
      adapt(endpoint) {
        listens = true;
        return adapt(endpoint);
      },
    }),
  );
  register("./code/servers/own/resolve.js", pathToFileURL(ROOT));
  process.argv = [process.execPath, file, ...args];

  async function exported(): Promise<Offer | undefined> {
    const answer = await import(pathToFileURL(file).href);
    const { default: launch, servesBothErasOnStdio } = launcher
      ? await import(pathToFileURL(launcher).href)
      : { default: launchByConvention };
    const made = await launch(answer, supplies);
    if (isEndpoint(made)) return { endpoint: made, servesBothErasOnStdio };
    // The program may still be starting. It has no server only if it ends without having served.
    await once(process, "beforeExit");
    if (listens || process.stdin.readableEnded) return undefined;
    throw new Error(`It has no server. ${FORMS}`);
  }

  try {
    return await Promise.race([offered, exported()]);
  } catch (error) {
    throw new Error(`${file} could not be served.\n${describe(error, file)}`);
  }
}

const launchByConvention: Launcher<Exports> = async (answer, { sealingKey, fromFetch }) => {
  const found = answer.createServer ?? answer.default ?? answer.server ?? answer.main;
  const made = typeof found === "function" ? await found(sealingKey) : found;
  if (typeof made?.fetch === "function") return fromFetch((request) => made.fetch(request));
  if (typeof made?.registerTool !== "function") return made;
  // A server on the official SDK, which wants a new instance for each request.
  if (typeof found !== "function")
    throw new Error("Export a function that makes the SDK's McpServer.");
  const { createMcpHandler } = await import("@modelcontextprotocol/server");
  return fromFetch(createMcpHandler(() => found(sealingKey)).fetch);
};

function isEndpoint(value: unknown): value is Endpoint {
  return typeof Object(value).handle === "function" && "limits" in Object(value);
}

/** The message, and the line of the learner's file that threw. */
function describe(error: unknown, file: string): string {
  const { message = String(error), stack = "" } = Object(error);
  const place = String(stack)
    .split("\n")
    .find((line) => /^\s+at /.test(line) && line.includes(file));
  return place ? `${message}\n${place}` : message;
}
