/** The service worker: it keeps one whole version of the site, and serves only that. */
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { cacheName } from "./cache.js";

/** TypeScript cannot check a service worker's globals and a page's in one project. @type {any} */
const worker = self;
const { scope } = worker.registration;
/** @type {Record<string, string>} */
const files = worker.SITE_FILES;
/** @param {string} name */
const address = (name) => new URL(name.split("/").map(encodeURIComponent).join("/"), scope).href;
/** The start of each file's SHA-256, by its address. A page holds its own, in a stamp. */
const digests = new Map(Object.entries(files).map(([name, digest]) => [address(name), digest]));

/**
 * The response if it is this version's file, or else a fresh copy. A host's max-age can leave an
 * older one in any cache on the way.
 * @param {string} url
 * @param {Response} response
 */
async function verified(url, response) {
  const digest = digests.get(url) ?? "";
  const stamp = `data-edition="${digest}"`;
  /** @param {Response} candidate */
  const isRight = async (candidate) => {
    // Some hosts add to every page, so a page need only be whole and bear the right stamp.
    if (url.endsWith(".html") && (await candidate.clone().text()).includes(stamp)) return true;
    const hash = await crypto.subtle.digest("SHA-256", await candidate.clone().arrayBuffer());
    const hex = [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0"));
    return hex.join("").startsWith(digest);
  };
  // A browser refuses to show a page whose stored response was redirected. A copy is not.
  if (await isRight(response)) return new Response(response.body, response);
  const fresh = await fetch(`${url}?v=${digest}`, { cache: "reload" });
  if (await isRight(fresh)) return new Response(fresh.body, fresh);
  throw new Error(`${url} is not the file that this version was built with`);
}

/**
 * What the page has just downloaded is taken from the browser's cache, and what it is waiting for
 * goes first.
 * @param {string} url
 */
const thrifty = (url) => new Request(url, { cache: "force-cache", priority: "low" });

const precache = new PrecacheController({
  cacheName: cacheName(scope),
  plugins: [
    {
      requestWillFetch: async ({ request, event }) =>
        event.type === "install" ? thrifty(request.url) : request,
      fetchDidSucceed: async ({ request, response, event }) =>
        event.type === "install" ? verified(request.url, response) : response,
    },
  ],
});
// A name that holds its digest needs no revision, so the page can file a pack under it too.
precache.precache(
  [...digests].map(([url, digest]) => ({ url, revision: url.includes(digest) ? null : digest })),
);
const route = new PrecacheRoute(precache, { ignoreURLParametersMatching: [/./] });

worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const url = new URL(request.url);
  const params = request.method === "GET" && route.match({ request, url, event, sameOrigin: true });
  if (params) event.respondWith(route.handler.handle({ request, url, event, params }));
});
worker.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data.type === "SKIP_WAITING") worker.skipWaiting();
  else event.waitUntil(mend().then((whole) => event.ports[0].postMessage(whole)));
});

/** Fetches whatever the browser has erased, and tells whether all is there now. */
async function mend() {
  try {
    const cache = await caches.open(cacheName(scope));
    const present = new Set((await cache.keys()).map(({ url }) => url));
    for (const [url, key] of precache.getURLsToCacheKeys()) {
      if (!present.has(key)) await cache.put(key, await verified(url, await fetch(thrifty(url))));
    }
    return true;
  } catch {
    return false;
  }
}
