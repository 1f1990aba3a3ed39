import { fill, h } from "../lib/dom.js";

const SHOWN_MS = { good: 4000, bad: 10_000 };

/** Says briefly what happened, to screen readers too. */
export function toast(message, tone = "good") {
  const element = h(`div.toast.${tone}`, message);
  // An open dialog covers the page and silences it.
  const place = document.querySelector("dialog[open] .toasts") ?? document.getElementById("toasts");
  fill(place, element);
  setTimeout(() => element.remove(), SHOWN_MS[tone]);
}
