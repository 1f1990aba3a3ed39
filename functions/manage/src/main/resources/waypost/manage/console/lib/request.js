import { Problem } from "./problem.js";
import { session } from "./session.js";

const ATTEMPTS = 3;
const MAX_PAUSE_SECONDS = 3;
const TIMEOUT_MS = 35_000;
const LONGEST_WAIT_MS = 300_000;

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body]
 * @property {Record<string, string>} [headers]
 * @property {string} [apiKey] one to try, in place of the session's
 * @property {boolean} [changesNothing] true of a GET and of a dry run
 * @property {AbortSignal} [signal] says that the answer is no longer wanted, so the request is not sent again
 */

/**
 * Sends a request under /v1, and again where that is safe. It gives the whole body, or throws a Problem.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function send(
  method,
  path,
  { body, headers = {}, apiKey, changesNothing = method === "GET", signal } = {},
) {
  const repeatable = changesNothing || "idempotency-key" in headers;
  // A read that is told to wait is repeated while the user stays on the page.
  const [page] = location.hash.split("?");
  const giveUpAt = Date.now() + LONGEST_WAIT_MS;
  let uncertain = false;
  for (let attempt = 1; ; attempt++) {
    if (signal?.aborted) throw new Problem({ detail: "The answer is no longer wanted." });
    const key = apiKey ?? session.currentKey();
    const answer = await exchange(path, {
      method,
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
    if (method === "GET" && answer?.response.status === 202) {
      if (location.hash.split("?")[0] !== page || Date.now() > giveUpAt)
        throw new Problem({ detail: "The figures are still being counted." });
      await pause((Number(answer.response.headers.get("retry-after")) || 1) * 1000);
      attempt = 0;
      continue;
    }
    if (answer?.response.ok) return answer.body;

    const problem = await refusalIn(answer);
    if (problem.status === 401 && !apiKey && (await session.outlives(key))) continue;
    uncertain ||= !changesNothing && (problem.status === 0 || problem.status >= 500);
    const seconds = Number(answer?.response.headers.get("retry-after")) || attempt / 2;
    // A request that was told to wait has done nothing, so any may be sent again.
    const mayRepeat = problem.status === 429 || (repeatable && problem.isPassing);
    if (!mayRepeat || attempt >= ATTEMPTS || seconds > MAX_PAUSE_SECONDS) {
      if (problem.code === "rate_limited") problem.message += ` Try again in ${seconds} s.`;
      if (uncertain) problem.message += " The change may have been made all the same.";
      throw Object.assign(problem, { uncertain });
    }
    await pause(seconds * 1000);
  }
}

/** @param {number} milliseconds @returns {Promise<void>} */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Null if no whole answer came.
 * @param {string} path
 * @param {RequestInit} request
 */
async function exchange(path, request) {
  try {
    const response = await fetch(`../v1${path}`, {
      ...request,
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { response, body: await response.blob() };
  } catch {
    return null;
  }
}

/** @param {{ response: Response, body: Blob } | null} answer */
async function refusalIn(answer) {
  if (!answer) return new Problem({ detail: "Waypost could not be reached. Check your connection." });
  const { status } = answer.response;
  // API Gateway's own refusals are not problem details.
  const details = await new Response(answer.body).json().catch(() => ({}));
  return new Problem({ detail: `Waypost answered with status ${status}.`, ...details, status });
}
