// The service worker. It keeps one whole release, so that a second visit needs no connection.
// scripts/package.js defines these two, so every release has a worker of its own.
/* global RELEASE, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** One origin may hold several copies of the site. */
const PREFIX = `dynamodb-capacity ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;
const PAGE = worker.registration.scope;
/** How long a reload waits for the network, in milliseconds. */
const PATIENCE = 1500;

/** If anything is missing or damaged, the browser keeps the worker that it had, and tries this one again on the next visit. */
async function install() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  if (!page.ok || !(await page.clone().text()).includes(RELEASE)) throw new Error("The page is of another release.");
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(Object.entries(FILES).map(([address, integrity]) => new Request(address, { integrity })));
    await cache.put(PAGE, page);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** The release before this one stays, because a page that is open may still want one of its parts. */
async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function page(request) {
  // Someone who reloads wants the latest release at once.
  if (request.cache === "no-cache" || request.cache === "reload") {
    const late = new Promise((giveUp) => setTimeout(giveUp, PATIENCE));
    const fresh = await Promise.race([fetch(request).catch(() => undefined), late]);
    if (fresh?.ok) return fresh;
  }
  return (await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/**
 * Every other file is named by its content, so a page can only get the parts of its own release.
 * @param {Request} request
 */
async function part(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(PAGE)) return;
  const name = address.slice(PAGE.length);
  if (name === "" || name === "index.html") event.respondWith(page(event.request));
  else if (/^[\w-]+-[0-9a-f]{12}\.\w+$/.test(name)) event.respondWith(part(event.request));
});
