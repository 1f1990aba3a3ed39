import { fill, h } from "../lib/dom.js";
import { button, messageOf } from "./buttons.js";
import { icon } from "./icons.js";

export function skeleton(lines = 3) {
  return h(
    "div.skeleton",
    { role: "progressbar", "aria-label": "Loading" },
    Array.from({ length: lines }, () => h("span")),
  );
}

export function empty(symbol, title, advice, action) {
  return h("div.empty", icon(symbol), h("strong", title), h("p", advice), action);
}

export function failure(error, retry) {
  const action = error.code === "needs_reload" ? button("Reload", () => location.reload()) : button("Try again", retry);
  return h(
    "div.empty.bad",
    { role: "alert" },
    icon("alert"),
    h("strong", "This could not be loaded"),
    h("p", messageOf(error)),
    action,
  );
}

/** A place for content that has to be fetched. Of several loads, the last one asked for wins. */
export function slot(render) {
  const element = h("div.slot.stack");
  let latest = 0;
  element.load = async (next) => {
    const turn = ++latest;
    if (!element.hasChildNodes()) fill(element, skeleton());
    element.setAttribute("aria-busy", "true");
    const content = await Promise.resolve()
      .then(next)
      .catch((error) => failure(error, () => element.load(next)));
    if (turn === latest) fill(element, content).removeAttribute("aria-busy");
  };
  if (render) element.load(render);
  return element;
}
