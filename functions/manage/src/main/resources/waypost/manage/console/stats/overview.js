import { fill, h } from "../lib/dom.js";
import { numeral, percent } from "../lib/words.js";
import { formatIn, zoneName } from "../lib/zones.js";
import { badge, figures } from "../ui/layout.js";
import { empty } from "../ui/states.js";
import { clickChart } from "./chart.js";
import { csvButton } from "./csv.js";
import { rangeInWords } from "./range-words.js";

/** @import { Source, Table } from "./csv.js" */

/**
 * A report's range, totals and chart.
 * @param {ReportOptions} options
 * @returns {ReportCard}
 */
export function overviewCard(options) {
  /** @type {Source} */
  let source;
  const range = h("div.row");
  const totals = h("div");
  const legend = h("small.legends");
  const chart = clickChart(options);
  const nothing = empty(
    "analytics",
    "No clicks in this range",
    "A tap can take a minute or two to show here. For older ones, choose a longer range or remove a filter.",
  );
  const download = csvButton("Clicks over time", () => ({
    ...source,
    part: `clicks by ${source.report.interval}`,
    rows: seriesRows(source.report),
  }));
  const element = h(
    "section.card",
    { "aria-label": "Clicks over time" },
    h("div.spread", range, h("div.row", options.chartControls, download)),
    totals,
    chart.element,
    nothing,
    legend,
  );
  return {
    element,
    show(next) {
      source = next;
      const { report } = source;
      const drawn = report.series.length > 0 && report.clicks + (report.previous?.clicks ?? 0) > 0;
      fill(
        range,
        h("h2", report.from < report.to ? rangeInWords(report) : "All time"),
        badge(report.final ? "final" : "provisional"),
      );
      fill(totals, totalsOf(report, options.recipients));
      fill(legend, legendOf(report, drawn));
      chart.element.hidden = download.hidden = !drawn;
      nothing.hidden = drawn;
      if (drawn) chart.show(report);
    },
  };
}

/** @param {Figures} report @param {boolean} [recipients] */
function totalsOf({ clicks, uniques, tapped, bots, earlierClicks, previous }, recipients) {
  const people = tapped ?? uniques;
  return figures([
    ["Clicks", clicks, previous && change(clicks, previous.clicks)],
    [recipients ? "Recipients who tapped" : "Daily uniques", people, previous && change(people, previous.uniques)],
    ["Bots", bots, previous && change(bots, previous.bots, false)],
    earlierClicks && ["Before the import", earlierClicks],
  ]);
}

/** @param {number} now @param {number} before */
function change(now, before, moreIsBetter = true) {
  if (now === before) return "No change";
  const size = before === 0 ? numeral(now) : percent(Math.abs(now - before) / before);
  const tone = moreIsBetter && (now > before ? "good" : "bad");
  return [h("span.badge", { class: tone }, `${now > before ? "+" : "−"}${size}`), ` from ${numeral(before)}`];
}

/** @param {Figures} report @param {boolean} drawn */
function legendOf({ interval, tz, final, previous, asOf }, drawn) {
  const complete =
    asOf &&
    formatIn(tz, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit", second: "2-digit" }).format(
      new Date(asOf),
    );
  return [
    h("span", `By ${interval}, ${zoneName(tz)} time`),
    drawn && previous && h("span.legend.line", `Previous period: ${rangeInWords({ ...previous, tz })}`),
    drawn && !final && h("span.legend", "Provisional until the daily close has checked them"),
    !final && asOf && h("span", "Complete as of ", h("time", { datetime: asOf }, complete)),
  ];
}

/** @param {Figures} report @returns {Table} */
function seriesRows({ series, previous }) {
  return [
    ["start", "clicks", ...(previous ? ["previous_start", "previous_clicks"] : [])],
    ...series.map(({ start, clicks }, index) => [
      start,
      clicks,
      ...(previous ? [previous.series[index]?.start, previous.series[index]?.clicks] : []),
    ]),
  ];
}
