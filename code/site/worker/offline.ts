// The service worker. It keeps a copy of the whole site, so that every page opens with no network.
declare const self: ServiceWorkerGlobalScope;
/** From the build. */
declare const SITE: { version: string; paths: string[] };

const { scope } = self.registration;
const CACHE = `${scope} ${SITE.version}`;
const WAIT_FOR_NETWORK_MS = 3000;

self.addEventListener("install", (event) => {
  const requests = SITE.paths.map((path) => new Request(scope + path, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(requests))
      .then(() => self.skipWaiting())
      .catch(async (error) => {
        // An empty copy would pass for the version before the next one.
        await caches.delete(CACHE);
        throw error;
      }),
  );
});

self.addEventListener("activate", (event) =>
  event.waitUntil(dropOldCopies().then(() => self.clients.claim())),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(scope)) event.respondWith(answer(request));
});

/** The version before this one stays, because a page that is still open may load a part of it. */
async function dropOldCopies(): Promise<void> {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(`${scope} `) && name !== CACHE,
  );
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  // An asset's name changes with its content, so any version's copy of it is the right one.
  if (url.startsWith(`${scope}assets/`)) return (await caches.match(url)) ?? fetch(request);
  const kept = await caches.match(url, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([
    fresh,
    new Promise<Response>((resolve) => setTimeout(resolve, WAIT_FOR_NETWORK_MS, kept)),
  ]);
}

export {};
