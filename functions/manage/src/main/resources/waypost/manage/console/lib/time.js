import { h } from "./dom.js";
import { Problem } from "./problem.js";
import { session } from "./session.js";
import { formatIn, wallClockIn } from "./zones.js";

// Times are shown and entered on the clock of the session's zone, wherever the browser is.

/** @typedef {string | number | Date} Time */

const DAY_MS = 86_400_000;
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

/** @param {Time} time @param {Intl.DateTimeFormatOptions} [options] @param {string} [locale] */
export function formatTime(time, options = { dateStyle: "medium", timeStyle: "short" }, locale = undefined) {
  return formatIn(session.zone, options, locale).format(new Date(time));
}

/**
 * A time in words if it is near, with the exact one as its tooltip.
 * @param {string} time
 */
export function moment(time) {
  return h("time", { datetime: time, title: `${formatTime(time)}, ${session.zone}` }, inWords(time));
}

/** @param {string} time */
function inWords(time) {
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  if (Math.abs(minutes) < 1) return "just now";
  if (Math.abs(minutes) < 60) return RELATIVE.format(Math.trunc(minutes), "minute");
  if (Math.abs(minutes) < 24 * 60) return RELATIVE.format(Math.trunc(minutes / 60), "hour");
  return formatTime(time, { dateStyle: "medium" });
}

/**
 * As a datetime-local input holds it.
 * @param {Time} time
 */
export function toWallClock(time) {
  return wallClockIn(session.zone, time);
}

/**
 * The first moment at which the zone's clocks show this.
 * @param {string} text
 */
export function fromWallClock(text) {
  // A year that is still being typed reads as 0002, then 0020.
  if (text < "1970") throw new Problem({ detail: "Give a year from 1970 on, with all four digits." });
  const [first] = momentsOf(text);
  if (first !== undefined) return new Date(first).toISOString();
  throw new Problem({
    detail: `There is no ${text.slice(11)} on that day in ${session.zone}, since the clocks go forward. Choose another time.`,
  });
}

/**
 * Says which is meant of a time that comes twice.
 * @param {string} text
 */
export function wallClockNote(text) {
  return (
    text >= "1970" &&
    momentsOf(text).length > 1 &&
    `The clocks go back on that day, so ${text.slice(11)} comes twice. This means the first.`
  );
}

/**
 * None, one or two moments, earliest first. A day either side gives the offsets before and after any clock change.
 * @param {string} text
 */
function momentsOf(text) {
  const wall = Date.parse(`${text}Z`);
  const offsets = [wall - DAY_MS, wall + DAY_MS].map((time) => Date.parse(`${toWallClock(time)}Z`) - time);
  return [...new Set(offsets)]
    .map((offset) => wall - offset)
    .filter((time) => Number.isFinite(time) && toWallClock(time) === text.slice(0, 16));
}

export function today() {
  return toWallClock(Date.now()).slice(0, 10);
}

/** @param {string} day @param {number} days */
export function addDays(day, days) {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** @param {string} first @param {string} last */
export function daysBetween(first, last) {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS;
}
