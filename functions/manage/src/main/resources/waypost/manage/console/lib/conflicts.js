import { isApplied, isSame } from "./merge-patch.js";
import { Problem } from "./problem.js";

/** @typedef {Record<string, unknown>} Fields */

/** @type {WeakMap<object, Fields[]>} The patches whose answers were lost, by the thing as it had been read. */
const unanswered = new WeakMap();

/**
 * Sends a patch unless someone else has changed one of its fields since the thing was read. Their changes to other fields
 * are no conflict, and neither is the user's own change whose answer was lost.
 * @template Answer
 * @param {Fields} patch
 * @param {Fields & { version?: number }} read
 * @param {{ get: () => Promise<Fields & { version?: number }>, patch: (version?: number) => Promise<Answer> }} calls
 */
export async function patchUnlessChanged(patch, read, calls) {
  const earlier = unanswered.get(read) ?? [];
  /** @param {number} [version] */
  const send = (version) =>
    calls.patch(version).catch((error) => {
      if (error instanceof Problem && error.uncertain) unanswered.set(read, [...earlier, patch]);
      throw error;
    });

  // A thing without a version can only be compared first.
  if (read.version !== undefined) {
    try {
      return await send(read.version);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "stale_version")) throw error;
    }
  }
  const current = await calls.get();
  const field = Object.keys(patch).find(
    (name) =>
      !isSame(read[name], current[name]) && !earlier.some((own) => name in own && isApplied(own[name], current[name])),
  );
  if (field)
    throw new Problem({ status: 412, code: "stale_version", field, detail: "This has changed since you read it." });
  return send(current.version);
}
