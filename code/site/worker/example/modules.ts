// The entry of the bundle that examples import from. It is fetched when an example is first run.
// It has the library as that is on Node, but on a network in memory.
import * as jose from "jose";
import posix from "path-browserify";
import type { ModuleTable } from "../../../checker/runner/job.ts";
import * as example from "../../../course/example/index.ts";
import { startEmbeddedProxy } from "../../../deploy/embedded-proxy.ts";
import { SERVED_BY } from "../../../deploy/proxy.ts";
import * as designer from "../../../designer/index.ts";
import * as legacy from "../../../mcp/legacy/index.ts";
import * as auth from "../../../mcp/node/auth.ts";
import * as client from "../../../mcp/node/client.ts";
import * as server from "../../../mcp/node/server.ts";
import * as protocol from "../../../mcp/protocol/index.ts";
import * as tasks from "../../../mcp/tasks/index.ts";
import * as probe from "../../../probe/index.ts";
import { createDemoServer } from "../../../servers/demo-server.ts";
import * as issuer from "../../../servers/practice-issuer.ts";
import { say } from "../../wording.ts";
import { crypto } from "./es256.ts";
import { fetch, Request } from "./fetch.ts";
import { createServer, request } from "./http.ts";
import { freePort } from "./programs.ts";
import * as streams from "./streams.ts";

const { buffer, createInterface, promises, text, ...stream } = streams;

export const globals = { crypto, fetch, Request };

/** `files` are those in the example's folder, by name. */
export function modulesFor(files: Record<string, string>): ModuleTable {
  function readFileSync(place: string | URL): string {
    const name = posix.basename(`${place}`);
    if (Object.hasOwn(files, name)) return files[name] ?? "";
    throw new Error(say.example.noFile(name));
  }
  const modules = {
    "mcp-workbook/auth": auth,
    "mcp-workbook/client": client,
    "mcp-workbook/deploy": { freePort, SERVED_BY, startEmbeddedProxy },
    "mcp-workbook/designer": designer,
    "mcp-workbook/example": example,
    "mcp-workbook/legacy": legacy,
    "mcp-workbook/practice-issuer": issuer,
    "mcp-workbook/probe": probe,
    "mcp-workbook/protocol": protocol,
    "mcp-workbook/server": server,
    "mcp-workbook/servers": { createDemoServer },
    "mcp-workbook/tasks": tasks,
    jose,
    "node:fs": { readFileSync },
    "node:http": { createServer, request },
    "node:path": { ...posix, posix },
    "node:readline": { createInterface },
    "node:stream": stream,
    "node:stream/consumers": { buffer, text },
    "node:stream/promises": promises,
  };
  return Object.fromEntries(Object.entries(modules).map(([name, module]) => [name, () => module]));
}
