// Runs podfit under Pyodide. It is loaded from a blob URL, so it cannot import other modules.

/** @import { Attachment, WorkerRequest, WorkerResponse } from "../types.js" */

const BOOTSTRAP_SCRIPT = `
import gc
gc.disable()
from podfit.web.bridge import Bridge
gc.freeze()
# A cluster is millions of acyclic objects, so frequent cycle collection only wastes time.
gc.set_threshold(500_000)
gc.enable()
bridge = Bridge()
def attach(number, buffer):
    bridge.attach(number, buffer.to_bytes())
def detach(number):
    bridge.detach(number)
def handle(request):
    return bridge.handle(request)
`;

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {Set<number>} */
const attachedIds = new Set();

/** @param {WorkerResponse} message */
const sendResponse = (message) => postMessage(message);

/** @param {Record<string, Blob>} files */
async function startPyodide(files) {
  /** @param {string} name */
  const createResponse = (name) =>
    new Response(files[name], { headers: { "Content-Type": "application/wasm" } });
  /** @param {string} name */
  const importModule = (name) =>
    import(URL.createObjectURL(new Blob([files[name] ?? ""], { type: "text/javascript" })));
  // Serve Pyodide's requests from `files`: the Content Security Policy blocks the network.
  globalThis.fetch = async (url) => createResponse(String(url).split("/").pop() ?? "");
  const [loader, core] = await Promise.all([
    importModule("pyodide.mjs"),
    importModule("pyodide.asm.mjs"),
  ]);
  pyodide = await loader.loadPyodide({
    indexURL: `${location.origin}/`,
    createPyodideModule: core.default,
    lockFileContents: await createResponse("pyodide-lock.json").json(),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["packages.zip", "podfit.zip"]) {
    pyodide.unpackArchive(await createResponse(name).arrayBuffer(), "zip", { extractDir });
  }
  pyodide.runPython(BOOTSTRAP_SCRIPT);
}

/**
 * @param {string} name
 * @param {unknown[]} args
 */
function callPython(name, ...args) {
  const callable = pyodide.globals.get(name);
  const result = callable(...args);
  callable.destroy();
  return result;
}

/** @param {Attachment[]} files */
async function syncAttachments(files) {
  for (const id of attachedIds) {
    if (files.some((file) => file.id === id)) continue;
    callPython("detach", id);
    attachedIds.delete(id);
  }
  for (const { id, blob } of files) {
    if (!attachedIds.has(id)) callPython("attach", id, new Uint8Array(await blob.arrayBuffer()));
    attachedIds.add(id);
  }
}

/** @param {string} lockName The browser releases this lock when the Worker terminates. */
const acquireLock = (lockName) =>
  new Promise((resolve) => {
    if (!navigator.locks) return resolve(null);
    navigator.locks.request(lockName, () => new Promise(() => resolve(null))).catch(resolve);
  });

addEventListener("message", async (/** @type {MessageEvent<WorkerRequest>} */ { data }) => {
  try {
    if (data.type === "start") {
      await Promise.all([startPyodide(data.files), acquireLock(data.lock)]);
      sendResponse({ type: "ready" });
    } else {
      await syncAttachments(data.files);
      sendResponse({ type: "reply", text: callPython("handle", data.request) });
    }
  } catch (error) {
    const exceptionType = error instanceof Error && "type" in error ? error.type : "";
    const isRecoverable =
      data.type === "request" && exceptionType && exceptionType !== "MemoryError";
    sendResponse({ type: isRecoverable ? "bug" : "dead", message: String(error).trim() });
  }
});
