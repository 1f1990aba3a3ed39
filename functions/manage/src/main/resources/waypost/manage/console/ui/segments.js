import { h, uniqueId } from "../lib/dom.js";

/**
 * A row of choices of which one holds. They are radio buttons, so the arrow keys move among them.
 * @template T
 * @param {string} label
 * @param {readonly Choice<T>[]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} onChoose
 */
export function segments(label, options, chosen, onChoose) {
  const name = uniqueId();
  const choices = options.map(([value, text]) =>
    h("label", h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChoose(value) }), text),
  );
  return h("div.segments", { role: "radiogroup", "aria-label": label }, choices);
}

/**
 * Shows another choice in a row that is on the page, and hides those that are not on offer.
 * @template T
 * @param {HTMLElement} row
 * @param {readonly Choice<T>[]} options as it was made with
 * @param {T} chosen
 * @param {(value: T) => boolean} [offered]
 */
export function markSegments(row, options, chosen, offered = () => true) {
  for (const [index, input] of [...row.querySelectorAll("input")].entries()) {
    const [value] = options[index];
    input.checked = value === chosen;
    input.parentElement?.toggleAttribute("hidden", !offered(value));
  }
}
