import { h } from "./dom.js";
import { session } from "./session.js";

// Times are shown and entered on the clock of the session's zone, wherever the browser is.

const DAY_MS = 86_400_000;
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const formats = new Map();

export function formatTime(time, options = { dateStyle: "medium", timeStyle: "short" }, locale = undefined) {
  const zoned = { timeZone: session.zone, ...options };
  const key = JSON.stringify([locale, zoned]);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, zoned));
  return formats.get(key).format(new Date(time));
}

/** A time in words if it is near, with the exact one as its tooltip. */
export function moment(time) {
  return h("time", { datetime: time, title: `${formatTime(time)}, ${session.zone}` }, inWords(time));
}

function inWords(time) {
  const minutes = (new Date(time) - Date.now()) / 60_000;
  if (Math.abs(minutes) < 1) return "just now";
  if (Math.abs(minutes) < 60) return RELATIVE.format(Math.trunc(minutes), "minute");
  if (Math.abs(minutes) < 24 * 60) return RELATIVE.format(Math.trunc(minutes / 60), "hour");
  return formatTime(time, { dateStyle: "medium" });
}

/** As a datetime-local input holds it. Sweden writes times in ISO order. */
export function toWallClock(time) {
  return formatTime(time, { dateStyle: "short", timeStyle: "short" }, "sv").replace(" ", "T");
}

/** The second step corrects a first guess that fell on the other side of a clock change. */
export function fromWallClock(text) {
  const wall = Date.parse(`${text}Z`);
  const offsetAt = (time) => Date.parse(`${toWallClock(time)}Z`) - time;
  return new Date(wall - offsetAt(wall - offsetAt(wall))).toISOString();
}

export function today() {
  return toWallClock(Date.now()).slice(0, 10);
}

export function addDays(day, days) {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(first, last) {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS;
}
