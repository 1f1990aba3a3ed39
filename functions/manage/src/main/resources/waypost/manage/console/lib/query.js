/**
 * Adds those parameters that have a value, and repeats one whose value is a list. The result is still the same route.
 * @template {string} P
 * @param {P} path
 * @param {unknown} query
 */
export function withQuery(path, query) {
  const given = Object.entries(query ?? {})
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value || value === 0 || value === false);
  if (given.length === 0) return path;
  return /** @type {P} */ (`${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}`);
}
