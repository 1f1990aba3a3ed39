import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { badge } from "../ui/layout.js";

/** @type {Map<string, Promise<string>>} */
const names = new Map();

/**
 * A link to a brand, by its name. Given none, it looks the name up.
 * @param {string} id
 * @param {string | null} [name]
 */
export function brandLink(id, name) {
  const link = h("a", { href: href("brands", id) }, name ?? "…");
  if (!name) nameOf(id).then((found) => fill(link, found));
  return link;
}

/**
 * A brand can be blocked and suspended at once.
 * @param {Api.Brand} brand
 */
export function brandBadges({ state, suspension }) {
  return h("span.row", badge(state), state === "blocked" && suspension && badge("suspended"));
}

/** @param {string} id */
function nameOf(id) {
  const known =
    names.get(id) ??
    api.get(`/admin/brands/${id}`).then(
      ({ name }) => name,
      () => {
        names.delete(id);
        return "Its brand";
      },
    );
  names.set(id, known);
  return known;
}
