import { fill, h } from "../lib/dom.js";

/**
 * Lets the pointer or the arrow keys read a drawing's marks one by one, in a tooltip and to a screen reader.
 * @param {HTMLElement} plot holds the marks
 * @param {object} options
 * @param {(event: MouseEvent) => number} options.indexAt
 * @param {(index: number) => { lines: string[], x: number, y?: number }} options.describe `x` and `y` are from 0 to 1
 * @param {number} [options.rowLength] of a grid, in which the up and down keys move too
 * @param {(index: number) => unknown} [options.onPick] at a click, Enter or Space
 */
export function reader(plot, { indexAt, describe, rowLength = 0, onPick }) {
  const tip = h("div.tip", { hidden: true, "aria-hidden": "true" });
  /** @type {HTMLElement[]} */
  let marks = [];
  let current = 0;

  /** @param {number} index */
  const moveTo = (index) => {
    marks[current]?.classList.remove("current");
    current = Math.max(0, Math.min(marks.length - 1, index));
    marks[current].classList.add("current");
    const { lines, x, y = 0 } = describe(current);
    fill(tip, h("b", lines[0]), ...lines.slice(1).map((line) => h("small", line)));
    tip.style.setProperty("--at", String(x));
    tip.style.setProperty("--down", String(y));
    plot.ariaValueNow = String(current);
    plot.ariaValueText = lines.join(", ");
  };
  /** @param {boolean} shown */
  const showTip = (shown) => {
    tip.hidden = !shown;
    plot.classList.toggle("reading", shown);
  };
  /** @param {MouseEvent} event */
  const follow = (event) => {
    moveTo(indexAt(event));
    showTip(true);
  };
  plot.addEventListener("keydown", (event) => {
    const vertical = rowLength > 0 && {
      ArrowUp: current >= rowLength ? current - rowLength : current,
      ArrowDown: current + rowLength < marks.length ? current + rowLength : current,
    };
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: marks.length, ...vertical };
    const index = moves[event.key];
    if (event.altKey || event.metaKey) return;
    if (index !== undefined) moveTo(index);
    else if (onPick && (event.key === "Enter" || event.key === " ")) onPick(current);
    else return;
    event.preventDefault();
    showTip(true);
  });
  // A finger cannot hover, so its first tap on a mark reads it and its second picks it.
  let picks = true;
  plot.addEventListener("pointerdown", (event) => {
    const read = tip.hidden ? -1 : current;
    follow(event);
    picks = event.pointerType !== "touch" || current === read;
  });
  plot.addEventListener("pointermove", follow);
  plot.addEventListener("click", (event) => {
    if (!picks || !onPick) return;
    if (event instanceof PointerEvent && event.pointerType === "touch") showTip(false);
    onPick(current);
  });
  plot.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "touch" || showTip(plot.matches(":focus-visible")),
  );
  plot.addEventListener("pointercancel", () => showTip(false));
  plot.addEventListener("focus", () => showTip(true));
  plot.addEventListener("blur", () => showTip(false));
  Object.assign(plot, { role: "slider", tabIndex: 0, ariaValueMin: "0" });

  return {
    current: () => current,
    /** @param {HTMLElement[]} next @param {number} index the one to read @param {Content} [overlay] */
    show(next, index, overlay) {
      marks = next;
      plot.ariaValueMax = String(marks.length - 1);
      fill(plot, marks, overlay, tip);
      moveTo(index);
    },
  };
}
