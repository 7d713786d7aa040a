// sw.js keeps one whole release for use offline. The network comes first, so a new release shows at the next load.

/** Filled in by the build: a digest of the site, its files but for the catalogue's, and a digest of those. */
declare const RELEASE: { readonly id: string; readonly files: readonly string[]; readonly catalogue: string };

interface LifeEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends Event {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
}

// TypeScript's types for workers can't be loaded beside the DOM's.
const worker = self as unknown as {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: LifeEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
};

const SCOPE = worker.registration.scope;
/** Several copies of the site may share an origin, and so its caches. */
const CACHE_PREFIX = `planground ${SCOPE} `;
const CACHE = CACHE_PREFIX + RELEASE.id;
/** The catalogue is large and seldom changes, so its files are kept as they are fetched, from release to release. */
const CATALOGUE_PREFIX = `planground-catalogue ${SCOPE} `;
const CATALOGUE_CACHE = CATALOGUE_PREFIX + RELEASE.catalogue;
const PATIENCE_MILLISECONDS = 4000;

/** These have a digest in their name, so they never change. */
const isAsset = (file: string) => file.startsWith("assets/");

async function install(): Promise<void> {
  const request = (file: string) => new Request(SCOPE + file, { cache: isAsset(file) ? "force-cache" : "reload" });
  try {
    await (await caches.open(CACHE)).addAll(RELEASE.files.map(request));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** The release before this one stays: a tab that is still open on it may yet ask for a part. */
async function activate(): Promise<void> {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  const outdated = names.filter((name) => name.startsWith(CATALOGUE_PREFIX) && name !== CATALOGUE_CACHE);
  await Promise.all([...older.slice(0, -1), ...outdated].map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function cacheFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function keptOnceFetched(request: Request): Promise<Response> {
  const cache = await caches.open(CATALOGUE_CACHE);
  const stored = await cache.match(request, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetch(request.url, { cache: "no-cache" });
  const isSchemas = response.ok && !response.headers.get("content-type")?.includes("html");
  if (isSchemas) await cache.put(request, response.clone());
  return response;
}

async function networkFirst(request: Request, file: string): Promise<Response> {
  const stored = await caches.match(SCOPE + file, { cacheName: CACHE, ignoreVary: true });
  if (!stored) return fetch(request);
  // Some hosts redirect index.html to its folder, and a page can't be answered with a redirected response.
  const kept = new Response(stored.body, stored);
  const fresh = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 500 ? response : kept));
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const file = request.url.slice(SCOPE.length).replace(/[?#].*/, "") || "index.html";
  if (isAsset(file)) event.respondWith(cacheFirst(request));
  else if (file.startsWith("catalogue/")) event.respondWith(keptOnceFetched(request));
  else if (RELEASE.files.includes(file)) event.respondWith(networkFirst(request, file));
});
