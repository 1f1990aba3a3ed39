import { addDays, today } from "../lib/time.js";
import { DIMENSIONS, segmentDimension, segmentOf } from "./dimensions.js";
import { LIVE_RANGES, RANGES } from "./ranges.js";

/** @typedef {Api.Report["interval"]} Interval */
/** @typedef {{ dimension: string, key: string }} Filter */

/**
 * All that the user has chosen on a report's page, which is all in its address.
 * @typedef {object} View
 * @property {string} range one of RANGES
 * @property {string} first the first day of the range "dates"
 * @property {string} last
 * @property {string} from the start of the range "span"
 * @property {string} to
 * @property {Interval | undefined} interval
 * @property {boolean} compare
 * @property {boolean} live
 * @property {Filter[]} filters
 */

/** @type {Choice<Interval>[]} */
export const INTERVALS = [
  ["minute", "Minutes"],
  ["hour", "Hours"],
  ["day", "Days"],
];

/** Only the brand's report can be filtered by these. */
export const OF_BRAND = ["domain", "campaign"];

/**
 * Whatever makes no sense in the address is left at its default.
 * @param {string} address
 * @param {boolean} ofBrand
 * @returns {View}
 */
export function viewIn(address, ofBrand) {
  const query = new URLSearchParams(address.split("?").slice(1).join("?"));
  const [asked, from, to] = ["range", "from", "to"].map((name) => query.get(name) ?? "");
  const known = Object.hasOwn(RANGES, asked) && (asked !== "span" || Date.parse(from) < Date.parse(to));
  const live = query.get("live") === "true";
  const range = known ? asked : "week";
  const [first, last] = [dayOr(query.get("first"), addDays(today(), -13)), dayOr(query.get("last"), today())].sort();
  const filters = [...query].flatMap(([name, value]) => filterIn(name, value) ?? []);
  return {
    range: live && !LIVE_RANGES.includes(range) ? LIVE_RANGES[0] : range,
    first,
    last,
    from,
    to,
    interval: INTERVALS.find(([interval]) => interval === query.get("interval"))?.[0],
    compare: query.get("compare") === "previous",
    live,
    filters: filters.filter(({ dimension }) => ofBrand || !OF_BRAND.includes(dimension)),
  };
}

/**
 * The query of a view's address.
 * @param {View} view
 */
export function queryOf({ range, first, last, from, to, interval, compare, live, filters }) {
  return {
    range,
    ...(range === "dates" && { first, last }),
    ...(range === "span" && { from, to }),
    interval,
    ...(compare && { compare: "previous" }),
    ...(live && { live }),
    ...filterParameters(filters),
  };
}

/**
 * As the API takes them, and the address too.
 * @param {Filter[]} filters
 */
export function filterParameters(filters) {
  /** @type {Record<string, string[]>} */
  const parameters = {};
  for (const { dimension, key } of filters) {
    const segment = segmentOf(dimension);
    const name = segment === null ? parameterOf(dimension) : "segment";
    parameters[name] = [...(parameters[name] ?? []), segment === null ? key : `${segment}:${key}`];
  }
  return parameters;
}

/** @param {Filter[]} filters @param {string} dimension @param {string} key */
export function hasFilter(filters, dimension, key) {
  return filters.some((filter) => filter.dimension === dimension && filter.key === key);
}

/** @param {string} name @param {string} value @returns {Filter | null} */
function filterIn(name, value) {
  const [, segment, key] = (name === "segment" && value.match(/^([^:]+):(.*)$/s)) || [];
  if (segment) return { dimension: segmentDimension(segment), key };
  const dimension = Object.keys(DIMENSIONS).find((candidate) => parameterOf(candidate) === name);
  return dimension && value ? { dimension, key: value } : null;
}

/** @param {string} dimension */
function parameterOf(dimension) {
  return dimension === "campaign" ? "campaignId" : dimension;
}

/** @param {string | null} text @param {string} fallback */
function dayOr(text, fallback) {
  return text && /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) ? text : fallback;
}
