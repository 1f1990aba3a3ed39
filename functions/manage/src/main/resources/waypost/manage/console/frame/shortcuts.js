import { all, h } from "../lib/dom.js";
import { go, href } from "../lib/places.js";
import { facts } from "../ui/layout.js";
import { openDialog } from "../ui/modal.js";
import { menuRoutes } from "./routes.js";

const CHORD_MS = 1500;
/** The controls that have a use for letters. */
const TYPING = "input:not([type=radio], [type=checkbox], [type=file]), textarea, select";

/** A page offers a shortcut by putting data-shortcut on a field or a button. */
export function listenForShortcuts() {
  let chordEnds = 0;
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches(TYPING)) {
      if (event.key === "Escape" && !event.isComposing) target.blur();
      return;
    }
    const route = event.timeStamp < chordEnds && menuRoutes().find(({ key }) => key === event.key);
    const [control] = all(document, `[data-shortcut="${CSS.escape(event.key)}"]`);
    chordEnds = event.key === "g" ? event.timeStamp + CHORD_MS : 0;

    if (route) go(href(route.path));
    else if (event.key === "?") showShortcuts();
    else if (control?.matches("button")) control.click();
    else if (control) control.focus();
    else return;
    event.preventDefault();
  });
}

export function showShortcuts() {
  const shortcuts = [
    ["Make something new", "n"],
    ["Search", "/"],
    ["Leave a field", "Esc"],
    ...menuRoutes().map(({ label, key }) => [`Go to ${label}`, `g ${key}`]),
    ["Show this list", "?"],
  ];
  const keys = (/** @type {string} */ names) => h("span.row.tight", ...names.split(" ").map((name) => h("kbd", name)));
  openDialog("Keyboard shortcuts", () => facts(shortcuts.map(([action, names]) => [action, keys(names)])));
}
