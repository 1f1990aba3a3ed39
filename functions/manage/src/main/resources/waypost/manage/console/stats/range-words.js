import { formatIn, wallClockIn } from "../lib/zones.js";

/** @typedef {Pick<Figures, "from" | "to" | "tz">} Range */

/**
 * The range that was counted, on the report's clock.
 * @param {Range} range
 */
export function rangeInWords(range) {
  const [from, to] = [Date.parse(range.from), Date.parse(range.to)];
  if (!startsAtMidnight(range))
    return formatIn(range.tz, { dateStyle: "medium", timeStyle: "short" }).formatRange(from, to);
  const days = formatIn(range.tz, { dateStyle: "medium" }).formatRange(from, to - 1);
  return endsAtMidnight(range) ? days : `${days}, until ${formatIn(range.tz, { timeStyle: "short" }).format(to)}`;
}

/**
 * Such as 2027-01-25_to_2027-01-31, with the times unless they are whole days.
 * @param {Range} range
 */
export function rangeInFileName(range) {
  const first = wallClockIn(range.tz, range.from);
  const ends = [
    startsAtMidnight(range) ? first.slice(0, 10) : first,
    endsAtMidnight(range)
      ? wallClockIn(range.tz, Date.parse(range.to) - 1).slice(0, 10)
      : wallClockIn(range.tz, range.to),
  ];
  return [...new Set(ends)].join("_to_").replaceAll(":", "");
}

/** @param {Range} range */
const startsAtMidnight = ({ from, tz }) => wallClockIn(tz, from).endsWith("T00:00");

/** @param {Range} range */
const endsAtMidnight = ({ to, tz }) => wallClockIn(tz, to).endsWith("T00:00");
