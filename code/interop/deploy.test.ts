import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readText } from "../course/files.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { isCaddy26 } from "../deploy/caddy.ts";
import { runNginx } from "../deploy/nginx.ts";
import { findProgram, freePort } from "../deploy/processes.ts";
import { auth } from "../lab/auth.ts";
import { Cluster, helpdeskReplicas, PROXIES } from "../lab/cluster.ts";
import { Lab } from "../lab/lab.ts";
import { Load } from "../lab/load.ts";
import { callTool, send } from "../lab/requests.ts";
import { rollingRestart } from "../lab/rolling-restart.ts";
import { sessions } from "../lab/sessions.ts";
import { streams } from "../lab/streams.ts";
import { HttpTransport, McpClient } from "../mcp/client/index.ts";
import { McpServer, serveHttp, text } from "../mcp/node/server.ts";
import { temporaryFolder } from "../system/folders.ts";
import { eventually, untilAborted } from "../testing/index.suite.ts";
import { startRedis } from "./programs.ts";

const shipped = (name) => join(PACKAGE_ROOT, "code", "deploy", name);

async function runLab(proxy, experiment, ...flags) {
  const lab = new Lab(proxy, () => {});
  const outcome = await experiment(lab, ...flags);
  expect(lab.observations.length).toBeGreaterThan(3);
  expect(lab.observations.filter(({ holds }) => !holds)).toEqual([]);
  return outcome;
}

describe.each(["embedded", "nginx", "caddy"])("behind %s", (proxy) => {
  test.each(Object.entries({ sessions, streams, auth }))("lab %s", (_name, lab) =>
    runLab(proxy, lab),
  );

  test("a rolling restart under 10,000 or more calls loses nothing", async () => {
    expect((await runLab(proxy, rollingRestart)).calls).toBeGreaterThanOrEqual(10_000);
  });

  test("a handle, a cursor and a confirmation finish on another replica", () =>
    Cluster.with({ proxy, size: 2, command: helpdeskReplicas() }, async (cluster) => {
      const transport = cluster.transport();
      const elsewhere = (first, second) => {
        const replicas = [first, second].map(({ headers }) => cluster.servedBy(headers));
        expect(replicas.sort()).toEqual([0, 1]);
        expect(second.ok).toBe(true);
      };
      const opened = await callTool(transport, "open_ticket", { title: "Wi-Fi" });
      const ticket = opened.result.structuredContent;
      elsewhere(opened, await callTool(transport, "get_ticket", ticket));

      const page = await send(transport, "resources/list");
      elsewhere(page, await send(transport, "resources/list", { cursor: page.result.nextCursor }));

      const asked = await callTool(transport, "delete_ticket", ticket);
      const inputResponses = { confirm: { action: "accept", content: { confirm: true } } };
      const { requestState } = asked.result;
      elsewhere(
        asked,
        await callTool(transport, "delete_ticket", ticket, { inputResponses, requestState }),
      );
      expect((await callTool(transport, "get_ticket", ticket)).result.isError).toBe(true);
    }));

  test("after kill -9, only the requests in flight on that replica fail", () =>
    Cluster.with({ proxy, size: 3, command: helpdeskReplicas() }, async (cluster) => {
      const load = await Load.start(cluster);
      await eventually(() =>
        expect(load.served.filter((by) => by === 1).length).toBeGreaterThan(50),
      );
      await cluster.replicas[1].stop("SIGKILL");
      const goneAt = performance.now();
      const callsBefore = load.calls;
      // The load goes on past nginx's fail_timeout, when it tries the dead replica again.
      await sleep(3000);
      await eventually(() => expect(load.calls - callsBefore).toBeGreaterThan(500));
      expect(await load.audit()).toMatchObject({ lost: 0, doubled: 0 });
      expect(await load.rollCall()).toEqual([8, 8]);
      // Caddy 2.6 cannot try a POST elsewhere, so it has to wait for its health check.
      const noticeMs = proxy === "caddy" && isCaddy26(findProgram("caddy")) ? 1500 : 0;
      expect(load.failures.filter(({ sentAt }) => sentAt > goneAt + noticeMs)).toEqual([]);
    }));

  test("the longest URI and a header name with a dot are forwarded", async () => {
    const properties = { tenant: { type: "string", "x-mcp-header": "tenant.id" } };
    const server = new McpServer({ name: "names", version: "1" })
      .tool("whose", { inputSchema: { type: "object", properties } }, ({ tenant }) => text(tenant))
      .resourceTemplate("m://{name}", { name: "m" }, ({ name }) => name);
    const replica = await serveHttp(server);
    const front = await PROXIES[proxy](await freePort(), [replica.port]);
    onTestFinished(() => Promise.all([front.stop(), replica.close({ graceMs: 0 })]));
    const client = new McpClient(new HttpTransport(`http://127.0.0.1:${front.port}/mcp`));
    expect((await client.callTool("whose", { tenant: "a" })).content[0].text).toBe("a");
    for (const name of ["x", "語"].map((letter) => letter.repeat(8188))) {
      expect((await client.readResource(`m://${name}`)).contents[0].text).toBe(name);
    }
  });

  test("a client's disconnect cancels the handler, and /healthz takes any Host", async () => {
    let signal;
    const server = new McpServer({ name: "slow", version: "1" });
    server.tool("wait", { inputSchema: { type: "object" } }, (_args, context) => {
      signal = context.signal;
      return untilAborted(context);
    });
    const replica = await serveHttp(server);
    const front = await PROXIES[proxy](await freePort(), [replica.port]);
    onTestFinished(() => Promise.all([front.stop(), replica.close({ graceMs: 0 })]));

    const caller = new AbortController();
    const client = new McpClient(new HttpTransport(`http://127.0.0.1:${front.port}/mcp`));
    const call = client.callTool("wait", {}, { signal: caller.signal }).catch(() => {});
    await vi.waitFor(() => expect(signal).toBeDefined(), 10_000);
    caller.abort();
    await call;
    await vi.waitFor(() => expect(signal.aborted).toBe(true), 10_000);

    const health = {
      host: "127.0.0.1",
      port: front.port,
      path: "/healthz",
      headers: { host: "balancer.internal" },
    };
    expect((await new Promise((resolve) => get(health, resolve))).resume().statusCode).toBe(200);
  });
});

test("a rolling restart loses nothing when the replicas share Redis", async () => {
  const redis = await startRedis(temporaryFolder());
  onTestFinished(() => redis.stop());
  expect(
    (await runLab("nginx", rollingRestart, "--redis", redis.url)).calls,
  ).toBeGreaterThanOrEqual(10_000);
});

test("behind nginx's default settings, a listen stream is acknowledged at once", async () => {
  const replica = await serveHttp(new McpServer({ name: "quiet", version: "1" }), {
    keepAliveMs: 200,
  });
  const port = await freePort();
  const location = `location / { proxy_pass http://127.0.0.1:${replica.port}; proxy_read_timeout 1s; }`;
  const nginx = await runNginx(`server { listen 127.0.0.1:${port}; ${location} }`, port);
  onTestFinished(() => nginx.stop());

  const onAcknowledged = vi.fn();
  const listen = new McpClient(new HttpTransport(`http://127.0.0.1:${port}/mcp`)).listen(
    {},
    { onAcknowledged },
  );
  await vi.waitFor(() => expect(onAcknowledged).toHaveBeenCalled(), 10_000);
  // Longer than proxy_read_timeout, so only the comments keep the stream open.
  await sleep(1500);
  await replica.close();
  await expect(listen).resolves.toBeUndefined();
});

test("the shipped configurations are valid as they are, TLS included", () => {
  const folder = temporaryFolder();
  const run = (name, ...args) =>
    execFileSync(name, args, {
      cwd: folder,
      stdio: "pipe",
      env: { ...process.env, XDG_DATA_HOME: folder },
    });
  const subject = [
    "-subj",
    "/CN=mcp.example.com",
    "-keyout",
    "privkey.pem",
    "-out",
    "fullchain.pem",
  ];
  run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject);
  const site = readText(shipped("nginx.conf"))
    .replaceAll("/etc/ssl/mcp", folder)
    .replace("listen 443", `listen unix:${folder}/socket`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `pid nginx.pid; events {} http { access_log off; ${site} }`,
  );
  expect(() => run("nginx", "-t", "-p", folder, "-c", "nginx.conf", "-e", "stderr")).not.toThrow();
  expect(
    JSON.parse(run("caddy", "adapt", "--config", shipped("Caddyfile"))).apps.http.servers.srv0
      .listen,
  ).toEqual([":443"]);
});
