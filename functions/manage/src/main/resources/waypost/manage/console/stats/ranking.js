import { fill, h, refill } from "../lib/dom.js";
import { numeral, percent, withoutScheme } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { cardWith } from "../ui/layout.js";
import { segments } from "../ui/segments.js";
import { csvButton } from "./csv.js";
import { nameOf, segmentOf } from "./dimensions.js";

/** @import { Source, Table } from "./csv.js" */

const SHOWN_AT_FIRST = 6;

/**
 * A card that ranks clicks by one of its dimensions. It keeps its tab, its length and the focus when shown new figures.
 * @param {string} title
 * @param {Choice<string>[]} tabs
 * @param {ReportActions} actions
 * @returns {ReportCard}
 */
export function breakdownCard(title, tabs, { onFilter, isFiltered }) {
  let [[dimension]] = tabs;
  /** @type {Source} */
  let source;
  const list = ranking();
  const groups = () => source.report.breakdowns?.[dimension] ?? [];
  /** @param {Group} group */
  const row = (group) => {
    const content = cells(nameOf(dimension, group), group.clicks, source.report.clicks);
    if (!onFilter || group.rest) return h("div", content);
    const attributes = {
      type: "button",
      "data-key": group.key,
      "aria-pressed": String(isFiltered?.(dimension, group.key) ?? false),
      onclick: () => onFilter(dimension, group),
    };
    return h("button", attributes, content);
  };
  const draw = () => list.show(groups().map((group) => ({ clicks: group.clicks, row: row(group) })));
  /** @param {string} chosen */
  const choose = (chosen) => {
    dimension = chosen;
    draw();
  };
  const download = csvButton(title, () => ({ ...source, part: dimension, rows: groupRows(dimension, groups()) }));
  const element = cardWith(title, [tabs.length > 1 && segments(title, tabs, dimension, choose), download], list.parts);
  return {
    element,
    show(next) {
      source = next;
      // A card that could only say "No tag" or "No rule" is left out.
      element.hidden = !tabs.some(([name]) =>
        source.report.breakdowns?.[name]?.some(({ key }) => key !== "none" || isFiltered?.(name, key)),
      );
      draw();
    },
  };
}

/** @param {ReportActions} actions @returns {ReportCard} */
export function topLinksCard({ linkHref }) {
  /** @type {Source} */
  let source;
  const list = ranking();
  const links = () => source.report.topLinks ?? [];
  /** @param {Api.TopLink} link */
  const entry = (link) => {
    const name = link.title ?? withoutScheme(link.shortUrl);
    const label = linkHref ? h("a", { href: linkHref(link), "data-key": link.shortUrl }, name) : name;
    return { clicks: link.clicks, row: h("div", cells(label, link.clicks, source.report.clicks)) };
  };
  const download = csvButton("Top links", () => ({
    ...source,
    part: "top links",
    rows: [
      ["short_url", "title", "clicks"],
      ...links().map(({ shortUrl, title, clicks }) => [shortUrl, title, clicks]),
    ],
  }));
  const element = cardWith("Top links", download, list.parts);
  return {
    element,
    show(next) {
      source = next;
      element.hidden = links().length === 0;
      list.show(links().map(entry));
    },
  };
}

/**
 * The columns of the API's CSV, and then the name that the page shows.
 * @param {string} dimension
 * @param {Group[]} groups
 * @returns {Table}
 */
export function groupRows(dimension, groups) {
  return [
    [segmentOf(dimension) ?? dimension, "clicks", "name"],
    ...groups.map((group) => [group.key, group.clicks, nameOf(dimension, group)]),
  ];
}

/** @param {string | HTMLElement} name @param {number} clicks @param {number} total */
function cells(name, clicks, total) {
  const title = typeof name === "string" ? name : name.textContent;
  return [h("span.clip", { title }, name), h("b", numeral(clicks)), h("small", percent(clicks / total))];
}

function ranking() {
  const list = h("ol.ranking");
  let expanded = false;
  /** @type {HTMLElement[]} */
  let items = [];
  const fold = () => {
    for (const item of items.slice(SHOWN_AT_FIRST)) item.hidden = !expanded;
    toggle.hidden = items.length <= SHOWN_AT_FIRST;
    fill(toggle, expanded ? "Show fewer" : `Show all ${items.length}`);
  };
  const unfold = () => {
    expanded = !expanded;
    fold();
  };
  const toggle = button(null, unfold, { look: "quiet more" });
  /** @param {{ clicks: number, row: HTMLElement }[]} entries */
  const show = (entries) => {
    const most = Math.max(1, ...entries.map(({ clicks }) => clicks));
    items = entries.map(({ clicks, row }) => h("li", { "--share": clicks / most }, row));
    fold();
    refill(list, items);
  };
  return { parts: [list, toggle], show };
}
