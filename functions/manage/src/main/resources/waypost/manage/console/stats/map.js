import { all, fill, h, refill } from "../lib/dom.js";
import { counted, percent } from "../lib/words.js";
import { cardWith } from "../ui/layout.js";
import { csvButton } from "./csv.js";
import { nameOf } from "./dimensions.js";
import { groupRows } from "./ranking.js";

/** @import { Source } from "./csv.js" */
/** @typedef {typeof import("./world.js")} World */

/** The least distance between two circles' centres, in the map's units, so that none hides another. */
const APART = 22;

/**
 * A circle on each country that has clicks, so that Singapore is as easy to reach as Canada.
 * @param {ReportActions} actions
 * @returns {ReportCard}
 */
export function mapCard({ onFilter, isFiltered }) {
  /** @type {Source} */
  let source;
  const groups = () => source.report.breakdowns?.country ?? [];
  const land = h("div");
  const circles = h("div.circles", { role: "toolbar", "aria-label": "Countries on the map", onkeydown: moveFocus });
  const caption = h("small", { "aria-hidden": "true" });
  const download = csvButton("Map", () => ({ ...source, part: "country", rows: groupRows("country", groups()) }));
  const element = cardWith(
    "Map",
    download,
    h("div.map", land, circles),
    h("div.spread", caption, h("small.credit", "Made with Natural Earth")),
  );

  /** @param {Group} group */
  const words = (group) =>
    `${nameOf("country", group)}: ${counted(group.clicks, "click")}, ${percent(group.clicks / source.report.clicks)}`;
  /** @param {World} world */
  const draw = (world) => {
    const placed = place(groups(), world.COUNTRIES);
    const circle = (/** @type {(typeof placed)[number]} */ { group, x, y }, /** @type {number} */ index) =>
      h("button", {
        type: "button",
        tabindex: index === 0 ? 0 : -1,
        title: words(group),
        "aria-label": words(group),
        "aria-pressed": onFilter && String(isFiltered?.("country", group.key) ?? false),
        "data-key": group.key,
        "--x": x / world.WIDTH,
        "--y": y / world.HEIGHT,
        "--share": Math.sqrt(group.clicks / placed[0].group.clicks),
        onclick: () => onFilter?.("country", group),
        onpointerenter: () => fill(caption, words(group)),
        onfocus: () => fill(caption, words(group)),
      });
    const viewBox = `0 0 ${world.WIDTH} ${world.HEIGHT}`;
    if (!land.querySelector("svg"))
      fill(land, h("svg", { viewBox, "aria-hidden": "true" }, h("path", { d: world.LAND })));
    fill(caption, placed.length > 0 && words(placed[0].group));
    refill(circles, placed.map(circle));
  };
  return {
    element,
    show(next) {
      source = next;
      element.hidden = !groups().some(({ key }) => /^[A-Z]{2}$/.test(key));
      if (element.hidden) return;
      import("./world.js").then(draw, () => fill(caption, "The map did not load. Reload the page to see it."));
    },
  };
}

/**
 * The largest come first, so that smaller ones lie on top. One that is too near another moves away from it.
 * @param {Group[]} groups
 * @param {string} countries
 */
function place(groups, countries) {
  const centres = new Map(
    countries.split(/\s/).map((entry) => [entry.slice(0, 2), entry.slice(3).split(",").map(Number)]),
  );
  /** @type {{ group: Group, x: number, y: number }[]} */
  const placed = [];
  for (const group of groups.toSorted((a, b) => b.clicks - a.clicks)) {
    const centre = centres.get(group.key);
    if (!centre) continue;
    const spot = { group, x: centre[0], y: centre[1] };
    // The spot spirals outward until it is free.
    for (let turn = 1; placed.some(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) < APART); turn++) {
      spot.x = centre[0] + (Math.cos(turn) * turn) / 2;
      spot.y = centre[1] + (Math.sin(turn) * turn) / 2;
    }
    placed.push(spot);
  }
  return placed;
}

/**
 * The map is one stop for the Tab key, and the arrow keys go from country to country.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const circles = all(/** @type {HTMLElement} */ (event.currentTarget), "button");
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  circles.at((circles.indexOf(/** @type {HTMLElement} */ (event.target)) + step) % circles.length)?.focus();
}
