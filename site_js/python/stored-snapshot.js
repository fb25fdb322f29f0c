/**
 * Keeps Python's snapshot in this browser. Without one, Python only starts more slowly, so it is
 * kept only where it cannot cost the student's work, and it gives way when that needs room.
 */

import { transfer } from "comlink";
import { cacheName } from "../cache-name.js";
import { config, siteRoot } from "../config.js";
import { inTime } from "../deadline.js";
import { inTurn } from "../dom.js";
import { SNAPSHOT_PACKS } from "./packs.js";
import { release } from "./release.js";

/** @typedef {import("./snapshot.js").Snapshot} Snapshot */
/** @typedef {(keep: import("./snapshot.js").Keep) => Promise<void>} Take */

const CACHE = { cacheName: `${cacheName(siteRoot)}:python` };
const BUCKET = `python${siteRoot.pathname
  .toLowerCase()
  .replace(/[^a-z0-9]+/g, "-")
  .slice(-50)}`;
/** So that a site that has moved leaves nothing behind for long. */
const UNUSED_FOR_MS = 30 * 24 * 3600e3;
/** A courtesy only: some browsers report a made-up figure. */
const LEAST_FREE_BYTES = 500e6;
const CHUNK_BYTES = 2e6;
/** By then, an ordinary start would have been about as quick. */
const READING_SECONDS = 8;
const STORING_SECONDS = 90;
/** Python's memory records what the browser can do, and its language. */
const VERSION = String([
  SNAPSHOT_PACKS.map((name) => config.packs[name].path),
  navigator.userAgent,
  navigator.language,
]);
/** In localStorage, which answers at once, so that a first visit does not wait for the cache. */
const LABEL = `descente-python:${siteRoot.pathname}`;

/** A cache wants a web address, even from a file:// page. It is never fetched. @param {string} part */
const key = (part) => `https://descente.invalid/${part}?${encodeURIComponent(VERSION)}`;

/**
 * Held as long as the page. While Chromium checks a page's first use of a cache, it has only a weak
 * reference to the CacheStorage. If that is collected meanwhile, the call never settles.
 * @type {Promise<CacheStorage> | undefined}
 */
let bucketCaches;

/**
 * A browser that is short of space erases a site's storage whole. A bucket is erased on its own,
 * and persistent storage never. Anywhere else, the snapshot would put the work at risk.
 * @returns {Promise<CacheStorage | null>}
 */
async function safePlace() {
  const { storageBuckets } = /** @type {any} */ (navigator);
  if (!storageBuckets) return (await navigator.storage?.persisted?.()) ? caches : null;
  const open = () => storageBuckets.open(BUCKET, { expires: Date.now() + UNUSED_FOR_MS });
  bucketCaches ??= (async () => (await open()).caches)();
  return bucketCaches;
}

/** @param {ArrayBuffer} bytes */
const digest = async (bytes) => String(new Uint32Array(await crypto.subtle.digest("SHA-1", bytes)));

/** One that lives only as long as the page. @type {Snapshot | null} */
let held = null;

/**
 * For a page that starts Python many times over, where no snapshot can be stored.
 * @param {Take} take
 */
export async function holdSnapshot(take) {
  if (hasSnapshot()) return;
  /** @type {Snapshot} */
  const parts = {};
  await take(async (part, bytes) => {
    parts[part] = bytes;
  });
  held = parts;
}

export function hasSnapshot() {
  if (held) return true;
  try {
    return localStorage.getItem(LABEL) === VERSION;
  } catch {
    return false;
  }
}

/** @param {string} part */
export async function snapshotPart(part) {
  return held ? held[part].slice(0) : inTime(storedPart(part), READING_SECONDS);
}

/** @param {string} part */
async function storedPart(part) {
  const response = await (await safePlace())?.match(key(part), CACHE);
  if (!response) throw new Error(`The snapshot has lost its ${part}`);
  const bytes = await response.arrayBuffer();
  // The worker reports damage to any other part. A damaged worker may say nothing at all.
  if (part === "worker" && response.headers.get("Digest") !== (await digest(bytes))) {
    throw new Error("The snapshot's worker is damaged");
  }
  return bytes;
}

/** To be handed over to a worker. @param {string[]} wanted @returns {Promise<Snapshot>} */
export async function snapshotParts(wanted) {
  const entries = wanted.map(async (part) => [part, await snapshotPart(part)]);
  const parts = Object.fromEntries(await Promise.all(entries));
  return transfer(parts, Object.values(parts));
}

/** Given whole, the memory would be copied in one task of a quarter of a second. @param {ArrayBuffer} bytes */
function bitByBit(bytes) {
  let done = 0;
  return new ReadableStream({
    async pull(stream) {
      await inTurn(() => stream.enqueue(new Uint8Array(bytes).subarray(done, done + CHUNK_BYTES)));
      done += CHUNK_BYTES;
      if (done >= bytes.byteLength) stream.close();
    },
  });
}

export function forgetSnapshot() {
  held = null;
  localStorage.removeItem(LABEL);
}

/** Frees the snapshot's room. Whoever fails to store a student's work calls it, and tries again. */
export async function dropSnapshot() {
  try {
    forgetSnapshot();
    // The site's own storage may hold one from before it lost its persistence.
    for (const place of [await safePlace(), caches]) {
      if (!place || !(await place.has(CACHE.cacheName))) continue;
      // A cache that is deleted whole keeps its room until its last user is garbage collected.
      const cache = await place.open(CACHE.cacheName);
      for (const entry of await cache.keys()) await cache.delete(entry);
      await place.delete(CACHE.cacheName);
    }
  } catch {
    // Blocked storage holds none.
  }
}

/** @param {Take} take Called only if one is wanted and there is room for it. */
export async function keepSnapshot(take) {
  // Two tabs must not mix the memories of two Pythons. A page with no locks has no cache either.
  const storing = navigator.locks?.request(LABEL, () => storeSnapshot(take));
  if (storing) await inTime(storing, STORING_SECONDS).catch(console.warn);
}

/** @param {Take} take */
async function storeSnapshot(take) {
  if (hasSnapshot()) return;
  await dropSnapshot();
  try {
    const place = await safePlace();
    // WebKitGTK gives no estimate.
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (!place || quota - usage < LEAST_FREE_BYTES) return;
    const cache = await place.open(CACHE.cacheName);
    await take(async (part, bytes) => {
      const options = part === "worker" ? { headers: { Digest: await digest(bytes) } } : {};
      await cache.put(key(part), new Response(bitByBit(bytes), options));
      release(bytes);
    });
    localStorage.setItem(LABEL, VERSION);
  } catch (error) {
    console.warn(error);
    await dropSnapshot();
  }
}
