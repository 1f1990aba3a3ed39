import { addDays, daysBetween, today, toWallClock } from "../lib/time.js";

/** @import { Interval, View } from "./view.js" */

const HOUR_MS = 3_600_000;
const QUARTER_MS = HOUR_MS / 4;

/**
 * Each gives its length, and `from` and `to` for the API, where a bare date starts at midnight in the brand's zone.
 * @type {Record<string, { label: string, of: (view: View) => { hours: number, from?: string, to?: string } }>}
 */
export const RANGES = {
  hour: { label: "1 h", of: () => lastHours(1) },
  evening: { label: "6 h", of: () => lastHours(6) },
  day: { label: "24 h", of: lastDayOfHours },
  week: { label: "7 days", of: () => lastDays(7) },
  month: { label: "30 days", of: () => lastDays(30) },
  all: { label: "All", of: () => ({ hours: Infinity }) },
  dates: {
    label: "Dates",
    of: ({ first, last }) => ({ hours: (daysBetween(first, last) + 1) * 24, from: first, to: addDays(last, 1) }),
  },
  /** Only a click on a bar leads here. */
  span: { label: "Zoomed", of: ({ from, to }) => ({ hours: (Date.parse(to) - Date.parse(from)) / HOUR_MS, from, to }) },
};

/** The ranges that the live view can follow. */
export const LIVE_RANGES = ["hour", "evening"];

/** @param {View} view */
export const rangeOf = (view) => RANGES[view.range].of(view);

/**
 * Those that give more than one bar and no more than the chart can draw, finest first.
 * @param {View} view
 * @returns {Interval[]}
 */
export function intervalsOf(view) {
  const { hours } = rangeOf(view);
  if (view.live || hours <= 1) return ["minute"];
  if (hours <= 12) return ["minute", "hour"];
  if (hours <= 24) return ["hour"];
  return hours <= 31 * 24 ? ["hour", "day"] : ["day"];
}

/**
 * The chosen interval if it fits the range, or else the one that reads best.
 * @param {View} view
 */
export function intervalOf(view) {
  const fitting = intervalsOf(view);
  if (view.interval && fitting.includes(view.interval)) return view.interval;
  return rangeOf(view).hours > 7 * 24 ? "day" : fitting[0];
}

/**
 * The range of one bar. A minute gives its quarter hour, the least that breakdowns are counted for.
 * @param {View} view
 * @param {{ from: number, to: number }} bar
 * @returns {Partial<View>}
 */
export function narrowedTo(view, { from, to }) {
  const [first, last] = [from, to - 1].map((time) => toWallClock(time).slice(0, 10));
  if (intervalOf(view) === "day" && view.range !== "span") return { range: "dates", first, last };
  return { range: "span", from: onQuarter(from, Math.floor), to: onQuarter(to, Math.ceil) };
}

/**
 * The API would widen it likewise. An address that stays the same for a while lets it use a stored answer.
 * @param {number} hours
 */
function lastHours(hours) {
  return { hours, from: onQuarter(Date.now() - hours * HOUR_MS, Math.floor) };
}

/** This hour and the 23 before it, so that the previous period's hours are the same on the clock. */
function lastDayOfHours() {
  const now = Date.now();
  const minutes = Number(toWallClock(now).slice(14));
  return { hours: 24, from: onQuarter(now - minutes * 60_000 - 23 * HOUR_MS, Math.floor) };
}

/** @param {number} days */
function lastDays(days) {
  return { hours: days * 24, from: addDays(today(), 1 - days) };
}

/** @param {number} time @param {(value: number) => number} round */
function onQuarter(time, round) {
  return new Date(round(time / QUARTER_MS) * QUARTER_MS).toISOString().replace(".000", "");
}
