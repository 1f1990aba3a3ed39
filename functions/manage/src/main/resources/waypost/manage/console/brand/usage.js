import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import { numeral } from "../lib/words.js";
import { warningNotices } from "../links/warnings.js";
import { select } from "../ui/fields.js";
import { filters } from "../ui/form.js";
import { badge, figures } from "../ui/layout.js";
import { table } from "../ui/lists.js";
import { empty, slot } from "../ui/states.js";

const MONTHS_OFFERED = 13;
/** @type {Column<Api.UsageDay>[]} */
const COLUMNS = [
  ["UTC day", ({ day }) => day],
  ["Clicks", ({ clicks }) => numeral(clicks)],
  ["Bots", ({ bots }) => numeral(bots)],

  [
    "Corrections",
    ({ corrections = [] }) =>
      corrections.map(({ clicksAdded }) => `${clicksAdded > 0 ? "+" : ""}${numeral(clicksAdded)}`).join(", ") || "None",
  ],
];

/**
 * The billing meter, by UTC month.
 * @param {"/usage" | `/admin/brands/${string}/usage`} path
 */
export function usageMeter(path) {
  const body = slot();
  const now = new Date();
  /** @type {Choice[]} */
  const months = Array.from({ length: MONTHS_OFFERED }, (_, back) => {
    const start = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back));
    return [start.toISOString().slice(0, 7), formatTime(start, { month: "long", year: "numeric", timeZone: "UTC" })];
  });
  /** @param {Values} query */
  const render = async (query) => {
    const {
      clicks,
      bots,
      final,
      closedThrough,
      provisionalDays,
      provisionalClicks,
      days = [],
      warnings = [],
    } = await api.get(path, query);
    const totals = figures([
      ["Clicks to bill", clicks, finality(clicks, provisionalClicks, closedThrough)],
      ["Bots, not billed", bots],
    ]);
    return [
      h("div.card", h("div.spread.top", totals, badge(final ? "final" : "provisional"))),
      warningNotices(warnings),
      days.length > 0
        ? table(
            [...COLUMNS, ["State", ({ day }) => badge(provisionalDays?.includes(day) ? "provisional" : "final")]],
            days,
          )
        : empty("days", "No closed day with taps", "A day enters the meter once the daily close has checked it."),
    ];
  };
  return [filters((query) => body.load(() => render(query)), select("month", "Month", months, { quiet: true })), body];
}

/** @param {number} clicks @param {number} provisional @param {string | null} [finalUpTo] */
function finality(clicks, provisional, finalUpTo) {
  if (provisional > 0) return `${numeral(clicks - provisional)} final, ${numeral(provisional)} provisional`;
  return finalUpTo && `Final up to ${finalUpTo}`;
}
