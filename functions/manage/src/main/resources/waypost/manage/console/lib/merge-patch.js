// JSON merge patches (RFC 7396), in which null removes a key and absence keeps it.

/**
 * The patch that turns any one of these objects into another.
 * @param {Record<string, unknown>[]} befores
 * @param {Record<string, unknown>} after
 * @returns {Record<string, unknown>}
 */
export function patchFrom(befores, after) {
  const names = new Set([...befores, after].flatMap((object) => Object.keys(object)));
  const entries = [...names].flatMap((name) => {
    const now = valueAt(after, name);
    const olds = befores.map((before) => valueAt(before, name));
    if (!isObject(now) || !olds.every(isObject)) return olds.every((old) => isSame(old, now)) ? [] : [[name, now]];
    const inner = patchFrom(olds, now);
    return Object.keys(inner).length > 0 ? [[name, inner]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * Whether a patch has been applied, though the API may spell its times, addresses and codes otherwise.
 * @param {unknown} patch
 * @param {unknown} target
 * @returns {boolean}
 */
export function isApplied(patch, target) {
  if (Array.isArray(patch) && Array.isArray(target)) {
    return patch.length === target.length && patch.every((item, index) => isApplied(item, target[index]));
  }
  if (!isObject(patch) || !isObject(target)) return isSame(meaningOf(patch), meaningOf(target));
  return Object.entries(patch).every(([name, value]) => isApplied(value, valueAt(target, name)));
}

/** @param {unknown} one @param {unknown} other */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @param {unknown} value */
function meaningOf(value) {
  if (typeof value !== "string") return value;
  if (/^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(value)) return Date.parse(value);
  if (URL.canParse(value)) return new URL(value).href;
  return /^[a-z]{2,3}$/i.test(value) ? value.toLowerCase() : value;
}

/** @param {Record<string, unknown>} object @param {string} name */
function valueAt(object, name) {
  return Object.hasOwn(object, name) ? object[name] : null;
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
