// Names in one line of text, between commas. As in CSV, a name that has a comma of its own stands in double quotes.

const ITEM = /\s*"((?:[^"]|"")*)"\s*(?=,|$)|[^,]+/g;

/** @param {readonly string[]} names */
export function joinList(names) {
  return names.map((name) => (/^"|,/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(", ");
}

/** @param {string} text */
export function splitList(text) {
  return [...text.matchAll(ITEM)]
    .map(([plain, quoted]) => (quoted?.replaceAll('""', '"') ?? plain).trim())
    .filter(Boolean);
}
