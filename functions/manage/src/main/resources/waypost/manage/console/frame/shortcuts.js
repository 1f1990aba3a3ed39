import { h } from "../lib/dom.js";
import { go, href } from "../lib/router.js";
import { openDialog } from "../ui/dialogs.js";
import { facts } from "../ui/layout.js";
import { menuRoutes } from "./routes.js";

const CHORD_MS = 1500;

/** A page offers a shortcut by putting data-shortcut on a field or a button. */
export function listenForShortcuts() {
  let chordEnds = 0;
  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, textarea, select, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const route = event.timeStamp < chordEnds && menuRoutes().find(({ key }) => key === event.key);
    const control = document.querySelector(`[data-shortcut="${CSS.escape(event.key)}"]`);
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
  const keys = (...names) =>
    h(
      "span.row.tight",
      names.map((name) => h("kbd", name)),
    );
  openDialog("Keyboard shortcuts", () =>
    facts([
      ["Make something new", keys("n")],
      ["Search", keys("/")],
      ...menuRoutes().map(({ label, key }) => [`Go to ${label}`, keys("g", key)]),
      ["Show this list", keys("?")],
    ]),
  );
}
