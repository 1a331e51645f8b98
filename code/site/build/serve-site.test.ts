import { expect, onTestFinished, test } from "vitest";
import { serveSite } from "./serve-site.ts";

const FILES = new Map(Object.entries({ "": "home", "work/": "work", "assets/a.js": "script" }));

test.for([
  ["/base/", 200, "text/html", "home"],
  ["/base/work/index.html?a=b", 200, "text/html", "work"],
  ["/base/assets/a.js", 200, "text/javascript", "script"],
  ["/base/assets/b.js", 404, "text/plain", "Not found\n"],
  ["/else/work/", 404, "text/plain", "Not found\n"],
  ["/base/work", 200, "text/html", "work"],
])("GET %s gives %i", async ([path, status, type, text]) => {
  const server = await serveSite(FILES, 0, "/base/");
  onTestFinished(() => server.close().closeAllConnections());
  const { address, port } = server.address();
  const response = await fetch(`http://${address}:${port}${path}`);
  expect([
    address,
    response.status,
    response.headers.get("content-type"),
    await response.text(),
  ]).toEqual(["127.0.0.1", status, `${type}; charset=utf-8`, text]);
});
