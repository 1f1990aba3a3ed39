import { api, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { session } from "../lib/session.js";
import { moment } from "../lib/time.js";
import { field } from "../ui/fields.js";
import { filters } from "../ui/form.js";
import { card, header } from "../ui/layout.js";
import { empty, slot } from "../ui/states.js";
import { changeLog } from "./change-log.js";

/** Keys are listed by brand, so a search by a key's name takes a request for each of these. */
const MAX_BRANDS = 20;
const KEY_ID = /^(key_\w{16}|operator|screening|system)$/;

/** @typedef {{ name: string, note: Content, query: { brandId?: string, keyId?: string } }} Match */

/** @type {Page} */
export default function activityPage(_, query) {
  if (!session.operator) {
    return [
      header("Activity", { lede: "Every change to the brand, its links and its campaigns." }),
      changeLog("/audit"),
    ];
  }
  const log = slot();
  return [
    header("Activity", { lede: "What the operator has changed, or any one brand or key." }),
    filters(
      ({ brandId, keyId }) => log.load(() => narrowedLog(brandId ?? "", keyId ?? "")),
      field("brandId", "Brand", {
        value: query.brandId,
        quiet: true,
        placeholder: "A brand’s name",
        "data-shortcut": "/",
      }),
      field("keyId", "Key", { value: query.keyId, quiet: true, placeholder: "A key’s name, or screening" }),
    ),
    log,
  ];
}

/** @param {string} brand a name or an id @param {string} key a name or an id */
async function narrowedLog(brand, key) {
  if (KEY_ID.test(key) || !(brand || key)) return changeLog("/admin/audit", { keyId: key });
  const { items: brands, nextCursor } = await api.page("/admin/brands", { q: brand }, MAX_BRANDS, null);
  if (nextCursor && key) return empty("search", "Which brand’s key?", "Type more of the brand’s name too.");
  const matches = key ? (await Promise.all(brands.map((one) => keysNamed(one, key)))).flat() : brands.map(brandMatch);
  if (matches.length === 0) return empty("search", "Nothing matches", "Try fewer words, or a part of one.");
  if (matches.length === 1 && !nextCursor) {
    const [{ name, note, query }] = matches;
    return [h("p", h("strong", name), " · ", note), changeLog("/admin/audit", query)];
  }
  const choices = matches.map(({ name, note, query }) =>
    h("li", h("a", { href: withQuery(href("activity"), query) }, name), " ", h("small", note)),
  );
  return card(
    "Choose one",
    h("ul.stack", choices),
    nextCursor && h("p.muted", "There may be more. Type more of the name."),
  );
}

/** @param {Api.Brand} brand @returns {Match} */
function brandMatch({ id, name, createdAt }) {
  return { name, note: ["Joined ", moment(createdAt)], query: { brandId: id } };
}

/** @param {Api.Brand} brand @param {string} text @returns {Promise<Match[]>} */
async function keysNamed(brand, text) {
  return (await api.all(`/admin/brands/${brand.id}/keys`))
    .filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()))
    .map(({ id, name, createdAt }) => ({
      name,
      note: [`A key of ${brand.name}, made `, moment(createdAt)],
      query: { keyId: id },
    }));
}
