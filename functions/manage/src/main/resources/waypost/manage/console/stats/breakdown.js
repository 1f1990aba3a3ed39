import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capitalise, numeral, percent, withoutScheme } from "../lib/words.js";
import { linkHref } from "../links/addresses.js";
import { SYSTEMS } from "../links/link-fields.js";
import { button } from "../ui/buttons.js";
import { card, cardWith } from "../ui/layout.js";
import { segments } from "../ui/segments.js";
import { slot } from "../ui/states.js";

/** @import { Question } from "./ranges.js" */
/** @typedef {NonNullable<Routes.Query<"/stats">["groupBy"]>} Grouping */

const SHOWN_AT_FIRST = 6;
const COUNTRIES = new Intl.DisplayNames("en", { type: "region" });
const NAMES = new Map([
  ["unknown", "Unknown"],
  ["direct", "Direct, or from an SMS"],
  ["none", "No variant"],
  ["other", "Other"],
]);

/**
 * A card that ranks clicks by one of its `options`.
 * @param {string} title
 * @param {Choice<Grouping>[]} options
 * @param {Record<string, Grouping>} groupings the option that each card shows, by its title
 * @param {(groupBy: Grouping) => Promise<Api.Report>} read
 */
export function breakdown(title, options, groupings, read) {
  const body = slot();
  /** @param {Grouping} groupBy */
  const show = (groupBy) => {
    groupings[title] = groupBy;
    body.load(async () => {
      const { groups, clicks } = await read(groupBy);
      return ranking(
        groups.map((group) => ({ name: nameOf(groupBy, group.key), clicks: group.clicks })),
        clicks,
      );
    });
  };
  show(groupings[title] ?? options[0][0]);
  return cardWith(title, options.length > 1 && segments(title, options, groupings[title], show), body);
}

/** @param {"/stats/links" | `/campaigns/${string}/stats/links`} path @param {Question} question */
export function mostClicked(path, { from, to }) {
  const render = async () => {
    const { items } = await api.get(path, { from, to, limit: 20 });
    return ranking(
      items.map((link) => ({
        name: h("a", { href: linkHref(link) }, link.title ?? withoutScheme(link.shortUrl)),
        clicks: link.clicks,
      })),
    );
  };
  return card("Top links", slot(render));
}

/** @param {{ name: Content, clicks: number }[]} entries */
function ranking(entries, total = 0) {
  const most = Math.max(...entries.map(({ clicks }) => clicks));
  const rows = entries.map(({ name, clicks }) =>
    h(
      "li",
      { "--share": clicks / most },
      h("span.clip", name),
      h("b", numeral(clicks)),
      total > 0 && h("small", percent(clicks / total)),
    ),
  );
  const list = h("ol.ranking", rows.slice(0, SHOWN_AT_FIRST));
  const toggle = button(
    `Show all ${rows.length}`,
    () => {
      const expand = list.children.length < rows.length;
      fill(list, expand ? rows : rows.slice(0, SHOWN_AT_FIRST));
      fill(toggle, expand ? "Show fewer" : `Show all ${rows.length}`);
    },
    { look: "quiet more" },
  );
  return [list, rows.length > SHOWN_AT_FIRST && toggle];
}

/** @param {Grouping} groupBy @param {string} key */
function nameOf(groupBy, key) {
  if (groupBy === "country" && /^[A-Z]{2}$/.test(key)) return COUNTRIES.of(key);
  if (groupBy === "os") return SYSTEMS.find(([system]) => system === key)?.[1] ?? key;
  return NAMES.get(key) ?? (groupBy === "device" || groupBy === "browser" ? capitalise(key) : key);
}
