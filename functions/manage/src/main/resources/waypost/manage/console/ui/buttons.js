import { h } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { icon } from "./icons.js";
import { clearRefusal, toast } from "./toast.js";

/**
 * `look` is "primary", "danger" or "quiet". The button waits for its action, and shows a refusal as a toast.
 * @param {Content} label
 * @param {() => unknown} action
 * @param {Attributes & { look?: string | false, symbol?: string }} [options]
 */
export function button(label, action, { look, symbol, ...attributes } = {}) {
  const element = h("button.button", { type: "button", class: look, ...attributes }, symbol && icon(symbol), label);
  element.addEventListener("click", () => whileBusy(element, action).catch((error) => toast(messageOf(error), "bad")));
  return element;
}

/** @param {string} symbol @param {string} label @param {() => unknown} action */
export function iconButton(symbol, label, action) {
  return button(null, action, { symbol, look: "quiet square", "aria-label": label, title: label });
}

/**
 * A page's main action, which the n key also presses.
 * @param {string} label
 * @param {() => unknown} action
 */
export function newButton(label, action) {
  return button(label, action, { look: "primary", symbol: "plus", "data-shortcut": "n" });
}

/** @param {string} text @param {string} what */
export function copyButton(text, what) {
  return iconButton("copy", `Copy ${what}`, async () => {
    if (await copyText(text)) toast(`Copied ${what}`);
    else toast("The browser refused to copy. Select the text and copy it yourself.", "bad");
  });
}

/**
 * False where the browser does not allow it.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Ignores a second press. Disabling the button instead would drop the keyboard's focus.
 * @param {Element} control
 * @param {() => unknown} action
 */
export async function whileBusy(control, action) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  clearRefusal();
  try {
    await action();
  } finally {
    control.ariaDisabled = null;
  }
}
