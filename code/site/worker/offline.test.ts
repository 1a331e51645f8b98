import { afterEach, beforeEach, expect, test, vi } from "vitest";

const SCOPE = "https://school.example/course/";
/** The browser's caches, by name, and what the host serves. Undefined is a host that cannot be reached. */
let copies;
let host;

async function fetch({ url }) {
  if (!host) throw new TypeError("Failed to fetch");
  const text = host[url.slice(SCOPE.length)];
  return new Response(text ?? "Not found", { status: text ? 200 : 404 });
}

const caches = {
  keys: async () => [...copies.keys()],
  delete: async (name) => copies.delete(name),
  async open(name) {
    const copy = new Map();
    copies.set(name, copy);
    async function add(request) {
      const response = await fetch(request);
      if (!response.ok) throw new TypeError("Request failed");
      copy.set(request.url, await response.text());
    }
    return { addAll: (requests) => Promise.all(requests.map(add)) };
  },
  async match(url, { cacheName } = {}) {
    const found = [...copies].find(([name, copy]) => (cacheName ?? name) === name && copy.has(url));
    return found && new Response(found[1].get(url));
  },
};

/** Publishes a version and installs its service worker. Gives a function that asks that worker for a path. */
async function publish(version, files, paths = Object.keys(files)) {
  host = files;
  const listeners = {};
  const self = {
    registration: { scope: SCOPE },
    clients: { claim() {} },
    skipWaiting() {},
    addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
  };
  for (const [name, value] of Object.entries({ self, caches, fetch, SITE: { version, paths } }))
    vi.stubGlobal(name, value);
  vi.resetModules();
  await import("./offline.ts");
  const fire = (type, request) =>
    new Promise((resolve) =>
      listeners[type]({ request, waitUntil: resolve, respondWith: resolve }),
    );
  await fire("install");
  await fire("activate");
  return async (path) => (await fire("fetch", new Request(SCOPE + path))).text();
}

beforeEach(() => {
  copies = new Map();
  vi.useFakeTimers({ toFake: ["setTimeout"] });
});
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

test("a page comes from the host if that can be reached, and else from the copy", async () => {
  const get = await publish("1", { "work/": "kept" });
  host = { "work/": "newer" };
  expect(await get("work/")).toBe("newer");
  host = undefined;
  expect(await get("work/index.html?a=b")).toBe("kept");
});

test("the last version's assets stay, but not its pages, and older versions go", async () => {
  await publish("1", { "assets/1.js": "first" });
  await publish("2", { "assets/2.js": "second", "gone/": "an old page" });
  const get = await publish("3", { "assets/3.js": "third" });
  host = undefined;
  expect(await get("assets/2.js")).toBe("second");
  for (const path of ["assets/1.js", "gone/"])
    await expect(get(path)).rejects.toThrow("Failed to fetch");
});

test("an update that failed does not count as the last version", async () => {
  await publish("1", { "assets/1.js": "first" });
  await expect(publish("2", {}, ["assets/2.js"])).rejects.toThrow("Request failed");
  const get = await publish("3", { "assets/3.js": "third" });
  expect(await get("assets/1.js")).toBe("first");
});
