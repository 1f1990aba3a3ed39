import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { href } from "../lib/places.js";

const names = new Map();

/** A link to a brand, which shows its id until its name is known. */
export function brandLink(id) {
  const link = h("a", { href: href("brands", id) }, id);
  if (!names.has(id))
    names.set(
      id,
      api.get(`/admin/brands/${id}`).then(
        ({ name }) => name,
        () => id,
      ),
    );
  names.get(id).then((name) => fill(link, name));
  return link;
}
