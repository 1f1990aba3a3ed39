import { all, h, refill } from "../lib/dom.js";
import { button, iconButton } from "../ui/buttons.js";
import { field } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { markSegments, segments } from "../ui/segments.js";
import { labelOf } from "./dimensions.js";
import { intervalOf, intervalsOf, LIVE_RANGES, RANGES } from "./ranges.js";
import { INTERVALS } from "./view.js";

/** @import { Filter, View } from "./view.js" */

/** @type {Choice<string>[]} */
const RANGE_CHOICES = Object.entries(RANGES).map(([name, { label }]) => [name, label]);

/**
 * What changes a report's view. The controls stay on the page, and `show` makes them say what a view holds.
 * @param {object} page
 * @param {(changes: Partial<View>) => void} page.change
 * @param {() => unknown} page.refresh
 * @param {() => unknown} page.addFilter
 * @param {(filter: Filter) => string} page.nameOf
 * @param {Content} page.actions
 */
export function reportControls({ change, refresh, addFilter, nameOf, actions }) {
  /** @type {View} */
  let view;
  const ranges = segments("Range", RANGE_CHOICES, "", (range) =>
    change({ range, live: view.live && LIVE_RANGES.includes(range) }),
  );
  const intervals = segments("Interval", INTERVALS, "day", (interval) => change({ interval }));
  const dates = h(
    "div.row",
    field("first", "First day", { type: "date", quiet: true }),
    "to",
    field("last", "Last day", { type: "date", quiet: true }),
  );
  const days = [...dates.querySelectorAll("input")];
  dates.addEventListener("change", () => {
    const [first, last] = days.map(({ value }) => value).sort();
    // A year that is still being typed reads as 0002, then 0020.
    if (first >= "2000") change({ first, last });
  });
  const compare = button("Compare", () => change({ compare: !view.compare }), {
    title: "Compare with the previous period",
  });
  const toggleLive = () =>
    change({ live: !view.live, range: LIVE_RANGES.includes(view.range) ? view.range : LIVE_RANGES[0] });
  const live = button("Live", toggleLive, { look: "live" });
  const add = button("Filter", addFilter, { symbol: "filter", "data-shortcut": "/" });
  const chips = h("div.row.chips", { role: "group", "aria-label": "Filters" });

  /** @param {Filter[]} filters */
  const keepOnly = (filters) => {
    change({ filters });
    (all(chips, "button")[0] ?? add).focus({ preventScroll: true });
  };
  /** @param {Filter} filter */
  const chip = (filter) =>
    h(
      "button.chip",
      {
        type: "button",
        "aria-label": `Remove the filter ${labelOf(filter.dimension)}: ${nameOf(filter)}`,
        "data-key": `${filter.dimension}=${filter.key}`,
        onclick: () => keepOnly(view.filters.filter((other) => other !== filter)),
      },
      h("span.clip", `${labelOf(filter.dimension)}: `, h("b", nameOf(filter))),
      icon("close"),
    );
  const showChips = () => {
    const clear = { type: "button", "data-key": "clear", onclick: () => keepOnly([]) };
    refill(chips, view.filters.map(chip), view.filters.length > 1 && h("button.button.quiet", clear, "Clear filters"));
    chips.hidden = view.filters.length === 0;
  };

  return {
    toolbar: h(
      "div.spread.report-toolbar",
      h("div.row", ranges, dates),
      h("div.row", add, compare, live, actions, iconButton("refresh", "Refresh", refresh)),
    ),
    chips,
    intervals,
    showChips,
    /** @param {View} next */
    show(next) {
      view = next;
      markSegments(ranges, RANGE_CHOICES, view.range, (range) => range !== "span" || view.range === "span");
      markSegments(intervals, INTERVALS, intervalOf(view), (interval) => intervalsOf(view).includes(interval));
      dates.hidden = view.range !== "dates";
      // While a date is being typed, the two may be in either order.
      if (!dates.matches(":focus-within")) [days[0].value, days[1].value] = [view.first, view.last];
      compare.hidden = view.range === "all";
      compare.ariaPressed = String(view.compare);
      live.ariaPressed = String(view.live);
      showChips();
    },
  };
}
