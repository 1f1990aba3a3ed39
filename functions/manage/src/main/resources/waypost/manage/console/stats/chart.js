import { fill, h } from "../lib/dom.js";
import { compact, counted, numeral } from "../lib/words.js";
import { formatIn } from "../lib/zones.js";
import { reader } from "./reader.js";

/** A month of hours. */
const MAX_BARS = 750;
const MAX_TICKS = 7;
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { month: "short", day: "numeric" };
/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { hour: "numeric", minute: "2-digit" };

/** @typedef {ReturnType<typeof barsOf>[number]} Bar */

/**
 * Clicks over time as bars, hatched where provisional, under a line for the previous period.
 * @param {ReportActions} actions
 */
export function clickChart({ onNarrow }) {
  /** @type {Figures} */
  let report;
  /** @type {Bar[]} */
  let bars = [];
  const plot = h("div.plot", { class: onNarrow && "narrowing" });
  const scale = h("div.scale", { "aria-hidden": "true" });
  const axis = h("div.axis", { "aria-hidden": "true" });
  const reading = reader(plot, {
    indexAt: ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      return Math.floor(((clientX - left) / width) * bars.length);
    },
    describe: (index) => ({ lines: describe(bars[index], report), x: (index + 0.5) / bars.length }),
    onPick: onNarrow && ((index) => bars[index].clicks > 0 && onNarrow(spanOf(bars, index, report))),
  });

  /** @param {Figures} next one with at least one point */
  const show = (next) => {
    const read = bars[reading.current()]?.start;
    report = next;
    bars = barsOf(report);
    const top = roundedUp(Math.max(...bars.map(({ clicks, before }) => Math.max(clicks, before?.clicks ?? 0))));
    const kept = bars.findIndex(({ start }) => start === read);
    plot.ariaLabel = `Clicks by ${report.interval}`;
    plot.style.setProperty("--bars", String(bars.length));
    reading.show(
      bars.map((bar) => h("i", { class: !bar.final && "provisional", "--share": bar.clicks / top })),
      kept < 0 ? bars.length : kept,
      report.previous && previousLine(bars, top),
    );
    fill(scale, ...[top, top / 2, 0].map((value) => h("span", compact(value))));
    fill(axis, ticks(bars, report)).classList.toggle("by-day", report.interval === "day");
  };
  return { element: h("div.chart", scale, plot, axis), show };
}

/**
 * Over a long range, neighbouring points share a bar.
 * @param {Figures} report
 */
function barsOf({ series, previous }) {
  const width = Math.ceil(series.length / MAX_BARS);
  /** @param {Figures["series"]} points @param {number} index */
  const merged = (points, index) => {
    const part = points.slice(index * width, (index + 1) * width);
    return {
      start: part[0].start,
      span: part.length,
      clicks: part.reduce((sum, { clicks }) => sum + clicks, 0),
      final: part.every((point) => point.final),
    };
  };
  return Array.from({ length: Math.ceil(series.length / width) }, (_, index) => ({
    ...merged(series, index),
    before: previous?.series[index * width] && merged(previous.series, index),
  }));
}

/**
 * What a bar counts, which at either end of the range can be less than its interval.
 * @param {Bar[]} bars
 * @param {number} index
 * @param {Figures} report
 */
function spanOf(bars, index, { from, to }) {
  return {
    from: Math.max(Date.parse(bars[index].start), Date.parse(from)),
    to: Date.parse(bars[index + 1]?.start ?? to),
  };
}

/** @param {Bar[]} bars @param {number} top */
function previousLine(bars, top) {
  const points = bars.flatMap(({ before }, index) => (before ? `${index + 0.5} ${1 - before.clicks / top}` : []));
  return h(
    "svg.previous",
    { viewBox: `0 0 ${bars.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    // The last step of no length draws a lone point as a dot.
    points.length > 0 && h("path", { d: `M${points.join("L")}h0` }),
  );
}

/**
 * A round number whose half is whole too.
 * @param {number} most
 */
function roundedUp(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  const tops = [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].map((step) => step * unit);
  return tops.find((top) => top >= most && top % 2 === 0) ?? 10 * unit;
}

/** @param {Bar} bar @param {Figures} report */
function describe({ start, span, clicks, final, before }, { interval, tz }) {
  const format = formatIn(tz, { weekday: "short", ...DAY, ...(interval === "day" ? { year: "numeric" } : CLOCK) });
  const when = format.format(new Date(start));
  return [
    `${counted(clicks, "click")}${final ? "" : ", provisional"}`,
    span > 1 ? `${counted(span, interval)} from ${when}` : when,
    ...(before ? [`${numeral(before.clicks)} on ${format.format(new Date(before.start))}`] : []),
  ];
}

/** @param {Bar[]} bars @param {Figures} report */
function ticks(bars, { interval, tz }) {
  const dated = interval === "day" || (interval === "hour" && bars.length > 48);
  const minutes = [5, 15, 30, 60].find((step) => bars.length / step <= MAX_TICKS) ?? 60;
  const candidates = [...bars.entries()].filter(([index, { start }]) => {
    // A label starts at its tick, so one near the end would run off the chart.
    if ((index + 0.5) / bars.length > 0.93) return false;
    if (interval === "minute") return Number(start.slice(14, 16)) % minutes === 0;
    return interval === "day" || !dated || start.slice(11, 13) === "00";
  });
  const every = Math.ceil(candidates.length / MAX_TICKS);
  const format = formatIn(tz, dated ? DAY : CLOCK);
  return candidates
    .filter((_, index) => index % every === 0)
    .map(([index, { start }]) => h("span", { "--at": (index + 0.5) / bars.length }, format.format(new Date(start))));
}
