import { problemOf } from "../lib/problem.js";
import { pause } from "../lib/request.js";

const PATIENCE_MS = 5000;

export const NO_PREVIEW = { detail: "Waypost could not say which links this affects. You can go on all the same." };

/**
 * A dry run's answer, or null if it is slow or fails, which must not hold up a takedown. A refusal is thrown.
 * @template T
 * @param {Promise<T>} dryRun
 * @returns {Promise<T | null>}
 */
export async function ifPrompt(dryRun) {
  try {
    return await Promise.race([dryRun, pause(PATIENCE_MS).then(() => null)]);
  } catch (error) {
    const problem = problemOf(error);
    if (problem.isPassing || problem.status === 500) return null;
    throw problem;
  }
}
