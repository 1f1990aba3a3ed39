import { all, fill, focusIn, h } from "../lib/dom.js";
import { hasUnsaved } from "../lib/unsaved.js";
import { iconButton } from "./buttons.js";

const UNSAVED = "Closing would lose what you typed. To discard it, press Cancel.";

/**
 * A modal dialog. The browser keeps the focus in it, and gives it back.
 * @param {string} title
 * @param {(close: () => void) => Content} render
 * @param {string} [whyOpen] what Esc and the corner button say instead of closing, while it holds something unsaved
 */
export function openDialog(title, render, whyOpen = UNSAVED) {
  const dialog = h("dialog", { "aria-label": title });
  const close = () => dialog.close();
  const refusal = h("p.notice.warn", { role: "alert" }, whyOpen);
  const dismiss = () => {
    if (!hasUnsaved(dialog)) return close();
    all(dialog, ".form-footer")[0]?.before(refusal);
    refusal.scrollIntoView({ block: "nearest" });
  };
  /** @param {Event} event */
  const intercept = (event) => {
    event.preventDefault();
    dismiss();
  };
  // A browser lets "cancel" be refused only once, so Esc is taken as a key too.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && intercept(event));
  dialog.addEventListener("cancel", intercept);
  dialog.addEventListener("close", () => dialog.remove());

  const heading = h("div.spread", h("h2", title), iconButton("close", "Close", dismiss));
  document.body.append(fill(dialog, heading, render(close), h("div.toasts", { role: "status" })));
  dialog.showModal();
  focusIn(dialog, "input, select, textarea, .form-footer [type=button]");
  return dialog;
}
