// Manages the Worker's lifecycle and its request queue.

/** @import { Attachment, InputMove, RequestTypes, WorkerRequest, WorkerResponse } from "../types.js" */
import { getErrorMessage } from "../formatting.js";
import { disableNetwork, downloadFiles } from "./download.js";

/** The engine rejected the input as invalid. */
export class InputError extends Error {
  /** @param {{cause: string, file: string | null, line: number | null, move: InputMove | null}} fields */
  constructor({ cause, file, line, move }) {
    super(cause);
    this.file = file;
    this.line = line;
    this.move = move;
  }
}

/** An unexpected Python exception. */
export class InternalError extends Error {}

/**
 * @typedef {object} Call
 * @property {WorkerRequest} message
 * @property {(value: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

const READY_STATUS = "Runs in this tab. Nothing is uploaded.";

export class Engine {
  /** @type {Record<string, Blob>} */
  #files = {};
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Call[]} The first call is in flight if the Worker is ready. */
  #queue = [];
  /** @type {Error | null} */
  #failure = null;
  #onStatus;
  isReady = false;

  /** @param {(state: string, progress: number | "unknown" | "done") => void} onStatus */
  constructor(onStatus) {
    this.#onStatus = onStatus;
  }

  /** @param {Promise<Record<string, number>>} sizes */
  async load(sizes) {
    this.#onStatus("Loading the engine…", "unknown");
    try {
      this.#files = await downloadFiles(await sizes, (fraction) =>
        this.#onStatus("Loading the engine…", fraction),
      );
      disableNetwork();
      this.#startWorker("Starting the engine…", READY_STATUS);
    } catch (error) {
      this.#failPermanently(getErrorMessage(error));
    }
  }

  /**
   * Sends a request to the Worker. It stays queued until the Worker is ready.
   * @template {keyof RequestTypes} Type
   * @param {Type} type
   * @param {RequestTypes[Type][0]} fields
   * @returns {Promise<RequestTypes[Type][1]>}
   */
  call(type, fields) {
    /** @type {Attachment[]} */
    const files = [];
    const request = JSON.stringify({ type, ...fields }, (_, value) => {
      if (value?.blob instanceof Blob) files.push(value);
      return typeof value === "string" ? value.toWellFormed() : value;
    });
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#queue.push({ message: { type: "request", request, files }, resolve, reject });
      if (this.#queue.length === 1) this.#sendNextRequest();
    });
  }

  /** Rejects all queued calls and restarts the Worker, since Python cannot be interrupted. */
  stop() {
    for (const call of this.#queue.splice(0)) call.reject(new Error("It was stopped."));
    if (this.isReady) this.#startWorker("Starting the engine again…", READY_STATUS);
  }

  /**
   * @param {string} startingStatus
   * @param {string} readyStatus
   */
  #startWorker(startingStatus, readyStatus) {
    this.#worker?.terminate();
    this.isReady = false;
    this.#onStatus(startingStatus, "unknown");
    const source = new Blob([this.#files["worker.js"] ?? ""], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(source), { type: "module" });
    const lockName = `podfit-${Math.random()}`;
    this.#worker = worker;
    /** @param {string} cause */
    const onCrash = (cause) => this.#worker === worker && this.#handleCrash(cause);
    worker.addEventListener("error", (event) =>
      onCrash(event.message ?? "its Worker did not start"),
    );
    worker.addEventListener("message", (/** @type {MessageEvent<WorkerResponse>} */ { data }) => {
      if (this.#worker !== worker) return;
      if (data.type === "dead") return onCrash(data.message);
      if (data.type === "ready") {
        navigator.locks?.request(lockName, () => onCrash("its Worker ended")).catch(() => {});
        this.isReady = true;
        this.#onStatus(readyStatus, "done");
      } else {
        this.#handleResponse(data);
      }
      this.#sendNextRequest();
    });
    worker.postMessage({ type: "start", files: this.#files, lock: lockName });
  }

  #sendNextRequest() {
    if (this.isReady && this.#queue[0]) this.#worker?.postMessage(this.#queue[0].message);
  }

  /** @param {Exclude<WorkerResponse, {type: "ready"}>} data */
  #handleResponse(data) {
    const call = this.#queue.shift();
    if (data.type !== "reply") return call?.reject(new InternalError(data.message));
    const { value, refusal } = JSON.parse(data.text);
    return refusal ? call?.reject(new InputError(refusal)) : call?.resolve(value);
  }

  /** @param {string} cause */
  #handleCrash(cause) {
    if (!this.isReady) return this.#failPermanently(cause);
    // The request is not retried, because its input may have caused the crash.
    const advice = "The input may be too large, or too deeply nested, for a browser tab.";
    this.#queue.shift()?.reject(new Error(`The engine stopped, and was restarted. ${advice}`));
    this.#startWorker(
      "The engine stopped. Restarting it…",
      "The engine stopped, and was restarted.",
    );
  }

  /** @param {string} cause */
  #failPermanently(cause) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#failure = new Error(
      `The engine could not be loaded: ${cause.split("\n").pop()}. Reload the page to try again. ` +
        "It needs a current browser, with WebAssembly.",
    );
    this.#onStatus("The engine could not be loaded. Reload to try again.", "done");
    for (const call of this.#queue.splice(0)) call.reject(this.#failure);
  }
}
