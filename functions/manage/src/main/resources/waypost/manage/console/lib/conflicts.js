import { isApplied, isSame } from "./merge-patch.js";
import { Problem } from "./problem.js";

/** @typedef {Record<string, unknown>} Fields */

/** @type {WeakMap<object, Fields[]>} The user's own patches that may have been stored, by the thing as it had been read. */
const ownPatches = new WeakMap();

/**
 * Sends a patch unless someone else has changed one of its fields since the thing was read. Their changes to other fields
 * are no conflict, and neither is the user's own earlier change, even one whose answer was lost.
 * @template Answer
 * @param {Fields} patch
 * @param {Fields & { version?: number }} read
 * @param {{ get: () => Promise<Fields & { version?: number }>, patch: (version?: number) => Promise<Answer> }} calls
 */
export async function patchUnlessChanged(patch, read, calls) {
  const earlier = ownPatches.get(read) ?? [];
  /** @param {number} [version] */
  const send = async (version) => {
    const note = () => ownPatches.set(read, [...earlier, patch]);
    const answer = await calls.patch(version).catch((error) => {
      if (error instanceof Problem && error.uncertain) note();
      throw error;
    });
    note();
    return answer;
  };

  // A thing without a version can only be compared first.
  if (read.version !== undefined) {
    try {
      return await send(read.version);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "stale_version")) throw error;
    }
  }
  const current = await calls.get();
  const field = Object.keys(patch).find((name) => {
    const own = earlier.filter((sent) => name in sent);
    // A password is never read back, so any change but the user's own may have been to it.
    if (!(name in current)) return own.length === 0;
    return !isSame(read[name], current[name]) && !own.some((sent) => isApplied(sent[name], current[name]));
  });
  if (field)
    throw new Problem({ status: 412, code: "stale_version", field, detail: "This has changed since you read it." });
  return send(current.version);
}
