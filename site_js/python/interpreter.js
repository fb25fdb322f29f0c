/** The page's side of a Python worker. */
import { proxy } from "comlink";
import { inTime } from "../deadline.js";
import "./calls-only.js";
import { inStages, isDownloadError, packBytes, progress, watchedPacks } from "./download.js";
import { FIRST_PARTS, MEMORY_PARTS, SNAPSHOT_PACKS } from "./packs.js";
import { Session } from "./session.js";
import { forgetSnapshot, hasSnapshot, snapshotPart, snapshotParts } from "./stored-snapshot.js";

/** @typedef {{line: number | null, source: string, explanation: string, message: string}} Failure */
/**
 * As atelier/cells/runner.py gives it.
 * @typedef {object} Result
 * @property {Failure | null} failure
 * @property {{line: number, causes: string[], code: string} | null} repair
 * @property {{passed: boolean, message: string, example?: Record<string, string>, failure?: Failure, mistake?: number} | null} verdict
 * @property {Record<string, string>} [written] In the sandbox: the files that it wrote, in base 64.
 * @property {number} [leftOut] How many more it wrote.
 */

/** After the last byte has come. It is generous, for old phones. */
const BOOT_SECONDS = 90;

/** Files that Python must be able to open, by name, in any worker and after any restart. @type {Map<string, ArrayBuffer>} */
export const attachments = new Map();

/** Each attempt to start fires "starting", then "ready" or "failed" (with `error` set). */
export class Interpreter extends EventTarget {
  ready = false;
  /** @type {unknown} */
  error = null;
  /** @type {Promise<Session> | null} */
  #session = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #jobs = 0;
  #usedAt = 0;

  /** For how long it has had nothing to do. */
  get idleMs() {
    return this.#jobs > 0 ? 0 : performance.now() - this.#usedAt;
  }

  /**
   * @template T
   * @param {Promise<T>} job
   */
  #busyWith(job) {
    this.#jobs++;
    return job.finally(() => {
      this.#jobs--;
      this.#usedAt = performance.now();
    });
  }

  /** Starts Python, unless it is running or on its way. */
  start() {
    if (!this.#session) {
      this.error = null;
      this.#session = this.#busyWith(this.#boot());
      this.dispatchEvent(new Event("starting"));
      this.#session.then(
        () => {
          this.ready = true;
          this.dispatchEvent(new Event("ready"));
        },
        (error) => {
          [this.error, this.#session] = [error, null];
          this.dispatchEvent(new Event("failed"));
        },
      );
    }
    return this.#session;
  }

  async #boot() {
    if (hasSnapshot()) {
      try {
        return await this.#open(true);
      } catch (error) {
        if (isDownloadError(error)) throw error;
        console.warn(error);
        forgetSnapshot();
      }
    }
    return this.#open(false);
  }

  /** @param {boolean} resuming From the snapshot. */
  async #open(resuming) {
    const { all, turnOf } = inStages(resuming ? SNAPSHOT_PACKS : []);
    const rest = resuming ? snapshotParts(FIRST_PARTS) : Promise.resolve(null);
    rest.catch(() => {});
    const session = new Session();
    const watched = watchedPacks((share) => session.watcher.onDownload?.(share));
    session.ended.addEventListener("abort", () => {
      if (!this.ready) return;
      [this.ready, this.#session] = [false, null];
      this.start();
    });
    try {
      session.load(await (resuming ? snapshotPart("worker") : packBytes("worker")));
      const snapshot = await rest;
      const started = session.call((remote) =>
        remote.start(
          proxy((name) => turnOf(name).then(() => watched(name))),
          proxy(async (prompt) => session.watcher.onQuestion?.(prompt) ?? ""),
          snapshot,
          proxy(() => snapshotParts(MEMORY_PARTS)),
        ),
      );
      await inTime(Promise.all([all, started]), BOOT_SECONDS, progress);
    } catch (error) {
      session.end(error);
      throw error;
    }
    return session;
  }

  /** Replaces the worker once the runs in the queue are over. */
  restart() {
    this.#queue = this.#queue.then(async () => (await this.#session)?.end(null)).catch(() => {});
    return this.#queue;
  }

  /** Ends the worker if it is idle, to free its memory. The next call or run starts another. */
  rest() {
    if (!this.ready || this.#jobs > 0) return;
    this.#session?.then((session) => session.end(null));
    [this.ready, this.#session] = [false, null];
  }

  /**
   * Calls one of our Python functions. Its arguments and its result cross as JSON.
   * @param {string} name As in "atelier.tables:examine".
   * @param {unknown[]} args
   */
  async call(name, ...args) {
    const answer = this.#equipped().then((session) =>
      session.call((remote) => remote.invoke(name, JSON.stringify(args))),
    );
    return JSON.parse(await this.#busyWith(answer));
  }

  async #equipped() {
    const session = await this.start();
    session.attach(attachments);
    return session;
  }

  /**
   * Runs a cell once Python is free. Aborting a run under way replaces the worker: nothing
   * else stops every kind of code, and no state lives there. So does a run that took much memory.
   * @param {{command: string, code: string, [more: string]: unknown}} request As atelier/cells/runner.py takes it.
   * @param {import("./session.js").Watcher & {signal: AbortSignal, onStart?: () => void}} watcher
   * @returns {Promise<Result>}
   */
  run(request, { signal, onStart, ...watcher }) {
    const turn = this.#queue.then(async () => {
      const session = await this.#equipped();
      signal.throwIfAborted();
      const stop = () => session.end(signal.reason);
      signal.addEventListener("abort", stop);
      session.watcher = watcher;
      onStart?.();
      try {
        const { result, swollen } = await session.call((remote) =>
          remote.run(JSON.stringify(request)),
        );
        if (swollen) session.end(null);
        return JSON.parse(result);
      } catch (error) {
        if (!isDownloadError(error)) session.end(error);
        throw error;
      } finally {
        session.watcher = {};
        signal.removeEventListener("abort", stop);
      }
    });
    this.#queue = turn.catch(() => {});
    return this.#busyWith(turn);
  }
}

/** Students' code has a worker of its own, so it can neither block nor alter the applets. */
export const python = { applets: new Interpreter(), cells: new Interpreter() };

/**
 * In a worker of its own, which no student's code has touched.
 * @param {import("./snapshot.js").Keep} keep
 */
export async function takeSnapshot(keep) {
  const script = await packBytes("worker");
  const session = new Session();
  session.load(script);
  const last = await session
    .call((remote) => remote.snapshot(proxy(packBytes), proxy(keep)))
    .finally(() => session.end(null));
  for (const [part, bytes] of Object.entries(last)) await keep(part, bytes);
}
