// Downloads all engine files at start-up, so that a Worker can restart offline.

import { h } from "../dom.js";

/** @param {string} path Relative to the page URL, which can have any base path. */
export async function fetchFile(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} returned HTTP status ${response.status}`);
  return response;
}

/**
 * @param {Record<string, number>} sizes File sizes in bytes, by path.
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Record<string, Blob>>} File contents, by file name.
 */
export async function downloadFiles(sizes, onProgress) {
  const totalBytes = Object.values(sizes).reduce((sum, bytes) => sum + bytes, 0);
  let receivedBytes = 0;
  /** @param {string} path */
  async function downloadFile(path) {
    const counter = new TransformStream({
      transform(chunk, controller) {
        receivedBytes += chunk.length;
        onProgress(Math.min(receivedBytes / totalBytes, 1));
        controller.enqueue(chunk);
      },
    });
    const body = (await fetchFile(path)).body?.pipeThrough(counter);
    return [path.split("/").pop(), await new Response(body).blob()];
  }
  const paths = ["js/engine/worker.js", ...Object.keys(sizes)];
  return Object.fromEntries(await Promise.all(paths.map(downloadFile)));
}

/** Adds a Content Security Policy that irreversibly blocks all requests, even same-origin. */
export function disableNetwork() {
  const content =
    "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; worker-src blob:; " +
    "style-src 'self'; img-src data:";
  document.head.append(h("meta", { "http-equiv": "Content-Security-Policy", content }));
}
