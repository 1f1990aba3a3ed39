import { fill, h } from "../lib/dom.js";

const SHOWN_MS = { good: 4000, bad: 10_000, warn: 30_000 };

/**
 * Says briefly what happened, to screen readers too.
 * @param {Content} message
 * @param {keyof typeof SHOWN_MS} [tone]
 */
export function toast(message, tone = "good") {
  const dismiss = tone === "warn" && h("button.button", { onclick: () => element.remove() }, "Dismiss");
  /** @type {HTMLElement} */
  const element = h(`div.toast.${tone}`, message, dismiss);
  // An open dialog covers the page and silences it.
  const place = document.querySelector("dialog[open] .toasts") ?? document.getElementById("toasts");
  if (place) fill(place, element);
  setTimeout(() => element.remove(), SHOWN_MS[tone]);
}

/** What was said of an earlier action must not pass for the outcome of the next. */
export function clearToast() {
  for (const place of document.querySelectorAll("#toasts, .toasts")) place.replaceChildren();
}

/** A refusal is outdated by the next try. A warning about what was done is not. */
export function clearRefusal() {
  for (const refusal of document.querySelectorAll(".toast.bad")) refusal.remove();
}

/**
 * Says that something was done, along with whatever its answer warns of.
 * @param {string | undefined} message
 * @param {unknown} [answer]
 */
export function report(message, answer) {
  const warnings = /** @type {{ warnings?: Warnings } | null | undefined} */ (answer)?.warnings ?? [];
  if (warnings.length > 0)
    toast([message && h("strong", message), warnings.map(({ detail }) => h("p", detail))], "warn");
  else if (message) toast(message);
}
