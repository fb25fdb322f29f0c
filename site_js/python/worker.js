/** One Python interpreter. Its Python side is atelier/bridge.py. */
import { expose, transfer } from "comlink";
import { boot, install } from "./boot.js";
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

/**
 * Output goes by plain messages, which leave while Python is still busy.
 * @param {import("./session.js").Chunk} chunk
 */
const emit = (...chunk) => postMessage({ chunk });

/**
 * Make a call; if it imported a module that is not here yet, fetch its pack and start over.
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
  emit("downloading", "", 0);
  for (const name of missed) {
    await install(pyodide, await packBytes(name));
    finder.forget(name);
  }
  emit("restarted", "", 0);
  return withDeferredPacks(call);
}

const api = {
  /**
   * @param {import("./boot.js").PackBytes} source
   * @param {typeof ask} reader
   * @param {import("./snapshot.js").Snapshot | null} snapshot
   */
  async start(source, reader, snapshot) {
    [packBytes, ask] = [source, reader];
    if (snapshot) {
      pyodide = await resume(snapshot);
      await install(pyodide, await source("lesson"));
    } else pyodide = await boot(source);
    pyodide.setStdin({ stdin: () => null });
    // Never set. Polling it takes Python through JavaScript, the only place where WebKit ends a
    // terminated worker: without it, a stopped `while True` keeps a core busy.
    pyodide.setInterruptBuffer(new Int32Array(1));
    bridge = pyodide.pyimport("atelier.bridge");
    finder = bridge.start((/** @type {string} */ pack) => missed.add(pack));
  },
  /** @param {import("./boot.js").PackBytes} source */
  async snapshot(source) {
    const snapshot = await take(source);
    return transfer(snapshot, Object.values(snapshot));
  },
  /**
   * @param {string} name
   * @param {string} args
   */
  invoke: (name, args) => withDeferredPacks(() => bridge.call(name, args)),
  /**
   * Adds a file, or removes it.
   * @param {string} name
   * @param {ArrayBuffer} [bytes]
   */
  attach(name, bytes) {
    pyodide.FS.mkdirTree("/attachments");
    if (bytes)
      pyodide.FS.writeFile(`/attachments/${name}`, new Uint8Array(bytes), { canOwn: true });
    else pyodide.FS.unlink(`/attachments/${name}`);
  },
  /** @param {string} request */
  run(request) {
    /** A run that starts over does not ask its questions again. @type {Promise<string>[]} */
    const answers = [];
    return withDeferredPacks(() => {
      let asked = 0;
      return bridge.run(request, emit, (/** @type {string} */ prompt) => {
        answers[asked] ??= ask(prompt);
        return answers[asked++];
      });
    });
  },
};

/** @typedef {typeof api} WorkerApi */

// After a fatal error (os._exit, a stack overflow), the call under way never settles.
addEventListener("unhandledrejection", ({ reason }) =>
  postMessage({ crash: `Python crashed: ${reason}\n${reason?.stack}` }),
);
expose(api);
