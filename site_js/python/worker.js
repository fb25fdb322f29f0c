/** One Python interpreter. Its Python side is atelier/bridge.py. */
import { expose, transfer } from "comlink";
import { boot, install, write } from "./boot.js";
import { capMemory } from "./memory.js";
import { Replay } from "./replay.js";
import { resume, take } from "./snapshot.js";

/** @type {import("./boot.js").PackBytes} */
let packBytes;
/** @type {(prompt: string) => Promise<string>} */
let ask;
/** @type {import("./boot.js").Pyodide} */
let pyodide;
/** @type {any} */
let bridge;
/** @type {{forget: (pack: string) => void}} */
let finder;
/** Packs that Python has asked for and does not have. @type {Set<string>} */
const missed = new Set();
/** A download that has failed is not tried again within one call. @type {Record<string, Promise<void>>} */
let installations = {};
/** Set by the first run: the applets' worker has no cap. @type {(() => boolean) | undefined} */
let isSwollen;

/**
 * Output goes by plain messages, which leave while Python is still busy.
 * @param {import("./session.js").Chunk} chunk
 */
const emit = (...chunk) => postMessage({ chunk });

/** @param {string} name */
function obtain(name) {
  installations[name] ??= packBytes(name)
    .then((pack) => install(pyodide, pack))
    .then(() => finder.forget(name));
  return installations[name];
}

/**
 * Make a call; if an import could not wait for its pack, fetch the pack and start over.
 * @param {() => string | Promise<string>} call
 * @returns {Promise<string>}
 */
async function withDeferredPacks(call) {
  missed.clear();
  try {
    const answer = await call();
    if (missed.size === 0) return answer;
  } catch (error) {
    if (missed.size === 0) throw error;
  }
  await Promise.all([...missed].map(obtain));
  return withDeferredPacks(call);
}

const api = {
  /**
   * @param {import("./boot.js").PackBytes} source
   * @param {typeof ask} reader
   * @param {import("./snapshot.js").Snapshot | null} snapshot
   * @param {import("./snapshot.js").Memory} memory
   */
  async start(source, reader, snapshot, memory) {
    [packBytes, ask] = [source, reader];
    if (snapshot) {
      pyodide = await resume(snapshot, memory);
      await install(pyodide, await source("lesson"));
    } else pyodide = await boot(source);
    pyodide.setStdin({ stdin: () => null });
    // Never set. Polling it takes Python through JavaScript, the only place where WebKit ends a
    // terminated worker: without it, a stopped `while True` keeps a core busy.
    pyodide.setInterruptBuffer(new Int32Array(1));
    bridge = pyodide.pyimport("atelier.bridge");
    finder = bridge.start(
      (/** @type {string} */ pack) =>
        obtain(pack).then(
          () => true,
          () => false,
        ),
      (/** @type {string} */ pack) => missed.add(pack),
    );
  },
  /**
   * @param {import("./boot.js").PackBytes} source
   * @param {import("./snapshot.js").Keep} keep
   */
  async snapshot(source, keep) {
    const snapshot = await take(source, keep);
    return transfer(snapshot, Object.values(snapshot));
  },
  /**
   * @param {string} name
   * @param {string} args
   */
  invoke(name, args) {
    installations = {};
    return withDeferredPacks(() => bridge.call(name, args));
  },
  /**
   * Adds a file, or removes it.
   * @param {string} name
   * @param {ArrayBuffer} [bytes]
   */
  attach(name, bytes) {
    const path = `/attachments/${name}`;
    if (bytes) write(pyodide.FS, path, new Uint8Array(bytes));
    else pyodide.FS.unlink(path);
  },
  /** @param {string} request */
  async run(request) {
    isSwollen ??= capMemory(pyodide);
    installations = {};
    // Foresight may be wrong, so a failed download only counts if an import needs it.
    await Promise.allSettled(JSON.parse(await bridge.foresee(finder, request)).map(obtain));
    const replay = new Replay(emit, ask);
    // After a miss, which a bare `except:` may have swallowed, the attempt is worth nothing.
    const result = await withDeferredPacks(() => {
      replay.rewind();
      return bridge.run(
        request,
        (/** @type {import("./session.js").Chunk} */ ...chunk) => missed.size || replay.emit(chunk),
        (/** @type {string} */ prompt) => (missed.size ? Promise.resolve("") : replay.ask(prompt)),
      );
    });
    return { result, swollen: isSwollen() };
  },
};

/** @typedef {typeof api} WorkerApi */

// After a fatal error (os._exit, a stack overflow), the call under way never settles.
addEventListener("unhandledrejection", ({ reason }) =>
  postMessage({ crash: `Python crashed: ${reason}\n${reason?.stack}` }),
);
expose(api);
