import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { formatIn } from "../lib/zones.js";
import { cardWith } from "../ui/layout.js";
import { csvButton } from "./csv.js";
import { reader } from "./reader.js";

/** @import { Source } from "./csv.js" */

const TITLE = "Hours of the week";
const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const HOURS = 24;
const KEYS = DAYS.flatMap((day) =>
  Array.from({ length: HOURS }, (_, hour) => `${day}-${String(hour).padStart(2, "0")}`),
);

/**
 * Clicks by weekday and hour, on the report's clock.
 * @returns {ReportCard}
 */
export function weekCard() {
  /** @type {Source} */
  let source;
  /** @type {number[]} */
  let counts = [];
  const grid = h("div.week-cells", { "aria-label": "Clicks by weekday and hour" });
  const busiest = h("small");
  const reading = reader(grid, {
    rowLength: HOURS,
    indexAt: ({ clientX, clientY }) => {
      const { left, top, width, height } = grid.getBoundingClientRect();
      return step((clientY - top) / height, DAYS.length) * HOURS + step((clientX - left) / width, HOURS);
    },
    describe: (index) => ({
      lines: [counted(counts[index], "click"), hourName(index)],
      x: ((index % HOURS) + 0.5) / HOURS,
      y: Math.floor(index / HOURS) / DAYS.length,
    }),
  });
  const download = csvButton(TITLE, () => ({
    ...source,
    part: TITLE,
    rows: [
      ["weekday", "hour", "clicks"],
      ...counts.map((clicks, index) => [KEYS[index].slice(0, 3), index % HOURS, clicks]),
    ],
  }));
  const days = DAYS.map((_, day) => h("span", named(day * HOURS, { weekday: "short" })));
  const hours = [0, 6, 12, 18].map((hour) => h("span", named(hour, { hour: "numeric", minute: "2-digit" })));
  const element = cardWith(
    TITLE,
    download,
    h(
      "div.week",
      h("div.week-days", { "aria-hidden": "true" }, days),
      grid,
      h("div.week-hours", { "aria-hidden": "true" }, hours),
    ),
    busiest,
  );
  return {
    element,
    show(next) {
      source = next;
      const clicks = new Map(source.report.breakdowns?.hourOfWeek?.map((group) => [group.key, group.clicks]));
      counts = KEYS.map((key) => clicks.get(key) ?? 0);
      const most = Math.max(...counts);
      element.hidden = most === 0;
      if (most === 0) return;
      const peak = counts.indexOf(most);
      // Half of a shade is the hour's rank, or a send's hour would make all others look alike.
      const ranked = [...new Set([0, ...counts])].sort((a, b) => a - b);
      const shade = (/** @type {number} */ count) => (count / most + ranked.indexOf(count) / (ranked.length - 1)) / 2;
      const cells = counts.map((count) => h("i", { class: count > 0 && "used", "--share": shade(count) }));
      reading.show(cells, grid.matches(".reading") ? reading.current() : peak);
      fill(busiest, `Busiest: ${hourName(peak)}, with ${counted(most, "click")}`);
    },
  };
}

/** @param {number} share @param {number} steps */
function step(share, steps) {
  return Math.max(0, Math.min(steps - 1, Math.floor(share * steps)));
}

/** @param {number} index */
function hourName(index) {
  return named(index, { weekday: "long", hour: "numeric", minute: "2-digit" });
}

/**
 * 2024 began on a Monday.
 * @param {number} hourOfWeek
 * @param {Intl.DateTimeFormatOptions} options
 */
function named(hourOfWeek, options) {
  return formatIn("UTC", options).format(Date.UTC(2024, 0, 1, hourOfWeek));
}
