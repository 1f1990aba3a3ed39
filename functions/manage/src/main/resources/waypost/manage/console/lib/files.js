import { h } from "./dom.js";
import { Problem } from "./problem.js";

/**
 * Puts a file at a signed address. fetch cannot report an upload's progress, so this uses XMLHttpRequest.
 * @param {string} signedUrl
 * @param {File} file
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function uploadFile(signedUrl, file, onProgress, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => {
      if (request.status === 200) resolve();
      else if (signal.aborted) reject(new Problem({ detail: "The upload was cancelled." }));
      else if (request.status > 0)
        reject(new Problem({ detail: `The upload was refused with status ${request.status}.` }));
      else reject(new Problem({ detail: "The upload broke off. Check your connection." }));
    };
    if (signal.aborted) return reject(new Problem({ detail: "The upload was cancelled." }));
    signal.addEventListener("abort", () => request.abort());
    request.open("PUT", reachable(signedUrl));
    request.send(file);
  });
}

/**
 * The store names the file and marks it as an attachment, so the page stays.
 * @param {string} signedUrl
 */
export function saveSigned(signedUrl) {
  h("a", { href: reachable(signedUrl), download: "" }).click();
}

/** @param {Blob} blob @param {string} name */
export function saveBlob(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The local process serves files itself, and the browser may know it by another name than the one it signs with.
 * @param {string} signedUrl
 */
function reachable(signedUrl) {
  const { pathname } = new URL(signedUrl);
  return pathname.startsWith("/_files/") ? pathname : signedUrl;
}
