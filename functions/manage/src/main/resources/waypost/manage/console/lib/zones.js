/** @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/**
 * One of the API's time zones as the browser spells it.
 * @param {string} zone
 */
export function zoneName(zone) {
  return zone === "Z" ? "UTC" : zone.replace(/^(UTC?|GMT)(?=[+-])/, "");
}

/** @param {string} zone @param {Intl.DateTimeFormatOptions} options @param {string} [locale] */
export function formatIn(zone, options, locale) {
  const zoned = { timeZone: zoneName(zone), ...options };
  const key = JSON.stringify([locale, zoned]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, zoned);
  formats.set(key, format);
  return format;
}

/**
 * Such as 2027-01-31T19:00. Sweden writes times in ISO order.
 * @param {string} zone
 * @param {string | number | Date} time
 */
export function wallClockIn(zone, time) {
  return formatIn(zone, { dateStyle: "short", timeStyle: "short" }, "sv").format(new Date(time)).replace(" ", "T");
}
