import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { compact } from "../lib/words.js";
import { linkPath } from "./addresses.js";

const DAYS = 14;
const AT_ONCE = 3;

// Each row costs a request, so only rows that come into view ask, and they take turns.
/** @type {Promise<unknown>[]} */
const lanes = Array.from({ length: AT_ONCE }, () => Promise.resolve());
/** @type {WeakMap<Element, () => Promise<unknown>>} */
const readers = new WeakMap();
const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    lanes.push(Promise.resolve(lanes.shift()).then(() => target.isConnected && readers.get(target)?.()));
  }
});

/**
 * A link's clicks of all time, beside a sketch of its last two weeks.
 * @param {Api.Link} link
 */
export function clickTrend(link) {
  const element = h("div.trend");
  readers.set(element, () =>
    api.get(linkPath(link, "/stats")).then(
      (report) =>
        fill(
          element,
          sketch(report.series),
          h("span", h("b", compact(report.clicks)), report.clicks === 1 ? " click" : " clicks"),
        ),
      (error) => fill(element, h("span", { title: error.message }, "No figures")),
    ),
  );
  watcher.observe(element);
  return element;
}

/** @param {Api.Report["series"]} series */
function sketch(series) {
  const days = [...Array(DAYS).fill(0), ...series.map(({ clicks }) => clicks)].slice(-DAYS);
  const most = Math.max(1, ...days);
  return h(
    "span.spark",
    { "aria-hidden": "true" },
    days.map((clicks) => h("i", { "--share": clicks / most })),
  );
}
