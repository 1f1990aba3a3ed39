import { h } from "../lib/dom.js";
import { rememberQuery } from "../lib/places.js";
import { addDays, daysBetween, today } from "../lib/time.js";
import { iconButton } from "../ui/buttons.js";
import { field, valuesIn } from "../ui/fields.js";
import { segments } from "../ui/segments.js";

const HOUR_MS = 3_600_000;
const MOST_DAYS_BY_HOUR = 7;

/** @typedef {Pick<Routes.Query<"/stats">, "from" | "to" | "interval">} Question */

/**
 * Each gives the parameters of the statistics routes. A bare date starts at midnight in the brand's zone.
 * @type {Record<string, { label: string, question: (dates: { first: string, last: string }) => Question }>}
 */
const RANGES = {
  hour: { label: "1 h", question: () => ({ from: hoursAgo(1), interval: "minute" }) },
  day: { label: "24 h", question: () => ({ from: hoursAgo(24), interval: "hour" }) },
  week: { label: "7 days", question: () => ({ from: addDays(today(), -6), interval: "hour" }) },
  month: { label: "30 days", question: () => ({ from: addDays(today(), -29), interval: "day" }) },
  all: { label: "All", question: () => ({ interval: "day" }) },
  dates: {
    label: "Dates",
    question: ({ first, last }) => ({
      from: first,
      to: addDays(last, 1),
      interval: daysBetween(first, last) < MOST_DAYS_BY_HOUR ? "hour" : "day",
    }),
  },
};

/**
 * Calls onChange at first and after each choice, which it keeps in the address.
 * @param {Address} query
 * @param {(question: Question) => unknown} onChange
 */
export function rangePicker(query, onChange) {
  /** @param {string} text @param {string} fallback */
  const dayOr = (text, fallback) => (/^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) ? text : fallback);
  let range = Object.hasOwn(RANGES, query.range) ? query.range : "week";
  const dates = h(
    "div.row",
    field("first", "First day", { type: "date", quiet: true, value: dayOr(query.first, addDays(today(), -13)) }),
    "to",
    field("last", "Last day", { type: "date", quiet: true, value: dayOr(query.last, today()) }),
  );
  const announce = () => {
    const [first, last] = Object.values(valuesIn(dates)).sort();
    dates.hidden = range !== "dates";
    // A year that is still being typed reads as 0002, then 0020.
    if (!dates.hidden && !(first >= "2000" && last >= "2000")) return;
    if (dates.isConnected) rememberQuery(dates.hidden ? { range } : { range, first, last });
    onChange(RANGES[range].question({ first, last }));
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    range = chosen;
    announce();
  };
  dates.addEventListener("change", announce);
  announce();
  /** @type {Choice<string>[]} */
  const options = Object.entries(RANGES).map(([name, { label }]) => [name, label]);
  return h("div.row", segments("Range", options, range, choose), dates, iconButton("refresh", "Refresh", announce));
}

/** @param {number} hours */
function hoursAgo(hours) {
  return new Date(Date.now() - hours * HOUR_MS).toISOString();
}
