import { fill, h } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import { compact, counted } from "../lib/words.js";

const MAX_BARS = 200;
const MAX_TICKS = 7;
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { month: "short", day: "numeric" };
/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { hour: "numeric", minute: "2-digit" };

/** @typedef {ReturnType<typeof merged>[number]} Bar */

/**
 * Clicks over time as bars, hatched where provisional. The pointer or the arrow keys read them one by one.
 * @param {Api.Report} report
 */
export function clickChart(report) {
  const points = merged(report);
  const top = roundedUp(Math.max(...points.map(({ clicks }) => clicks)));
  const bars = points.map((point) => h("i", { class: !point.final && "provisional", "--share": point.clicks / top }));
  const tip = h("div.tip", { hidden: true, "aria-hidden": "true" });
  let current = points.length - 1;

  /** @param {number} index */
  const moveTo = (index) => {
    bars[current].classList.remove("current");
    current = Math.max(0, Math.min(points.length - 1, index));
    bars[current].classList.add("current");
    const lines = describe(points[current], report.interval);
    fill(tip, h("b", lines[0]), h("small", lines[1])).style.setProperty("--at", `${(current + 0.5) / points.length}`);
    plot.ariaValueNow = String(current);
    plot.ariaValueText = lines.join(", ");
  };
  /** @param {boolean} shown */
  const showTip = (shown) => {
    tip.hidden = !shown;
    plot.classList.toggle("reading", shown);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    moveTo(Math.floor(((event.clientX - left) / width) * points.length));
    showTip(true);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const index = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: points.length }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    moveTo(index);
    showTip(true);
  };
  /** @type {HTMLElement} */
  const plot = h(
    "div.plot",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": `Clicks by ${report.interval}`,
      "aria-valuemin": 0,
      "aria-valuemax": points.length - 1,
      "--bars": points.length,
      onkeydown,
      onpointerdown: follow,
      onpointermove: follow,
      onpointerleave: () => showTip(document.activeElement === plot),
      onfocus: () => showTip(true),
      onblur: () => showTip(false),
    },
    bars,
    tip,
  );
  moveTo(current);
  const scale = h(
    "div.scale",
    { "aria-hidden": "true" },
    [top, top / 2, 0].map((value) => h("span", compact(value))),
  );
  return h("div.chart", scale, plot, axis(points, report.interval));
}

/**
 * Over a long range, neighbouring days share a bar.
 * @param {Api.Report} report
 */
function merged({ series, final }) {
  const width = Math.ceil(series.length / MAX_BARS);
  return Array.from({ length: Math.ceil(series.length / width) }, (_, index) => {
    const part = series.slice(index * width, (index + 1) * width);
    return {
      start: part[0].start,
      span: part.length,
      clicks: part.reduce((sum, { clicks }) => sum + clicks, 0),
      final: part.every((point) => point.final ?? final),
    };
  });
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

/** @param {Bar} bar @param {Api.Report["interval"]} interval */
function describe({ start, span, clicks, final }, interval) {
  const when = formatTime(start, { weekday: "short", ...DAY, ...(interval === "day" ? { year: "numeric" } : CLOCK) });
  return [`${counted(clicks, "click")}${final ? "" : ", provisional"}`, span > 1 ? `${span} days from ${when}` : when];
}

/** @param {Bar[]} points @param {Api.Report["interval"]} interval */
function axis(points, interval) {
  const dated = interval === "day" || (interval === "hour" && points.length > 48);
  const candidates = [...points.entries()].filter(([index, { start }]) => {
    // A label starts at its tick, so one near the end would run off the chart.
    if ((index + 0.5) / points.length > 0.95) return false;
    if (interval === "minute") return start[15] === "0";
    return interval === "day" || !dated || start.slice(11, 13) === "00";
  });
  const every = Math.ceil(candidates.length / MAX_TICKS);
  /** @param {[number, Bar]} entry */
  const tick = ([index, { start }]) =>
    h("span", { "--at": (index + 0.5) / points.length }, formatTime(start, dated ? DAY : CLOCK));
  return h(
    "div.axis",
    { class: interval === "day" && "by-day", "aria-hidden": "true" },
    candidates.filter((_, index) => index % every === 0).map(tick),
  );
}
