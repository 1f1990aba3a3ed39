import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

/** `look` is "primary", "danger" or "quiet". The button waits for its action, and shows a refusal as a toast. */
export function button(label, action, { look, symbol, ...attributes } = {}) {
  const onclick = (event) => whileBusy(event.currentTarget, action).catch((error) => toast(messageOf(error), "bad"));
  return h("button.button", { type: "button", class: look, onclick, ...attributes }, symbol && icon(symbol), label);
}

export function iconButton(symbol, label, action) {
  return button(null, action, { symbol, look: "quiet square", "aria-label": label, title: label });
}

/** A page's main action, which the n key also presses. */
export function newButton(label, action) {
  return button(label, action, { look: "primary", symbol: "plus", "data-shortcut": "n" });
}

export function copyButton(text, what) {
  return iconButton("copy", `Copy ${what}`, async () => {
    if (await copyText(text)) toast(`Copied ${what}`);
    else toast("The browser refused to copy. Select the text and copy it yourself.", "bad");
  });
}

/** False where the browser does not allow it. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Ignores a second press. Disabling the button instead would drop the keyboard's focus. */
export async function whileBusy(control, action) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  try {
    await action();
  } finally {
    control.ariaDisabled = null;
  }
}

/** Anything but a Problem is a fault of the console, and also goes to the browser's log. */
export function messageOf(error) {
  if (error instanceof Problem) return error.message;
  reportError(error);
  return `The console failed: ${error.message}`;
}
