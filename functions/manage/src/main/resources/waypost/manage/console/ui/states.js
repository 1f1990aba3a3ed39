import { all, fill, h } from "../lib/dom.js";
import { messageOf, problemOf } from "../lib/problem.js";
import { button } from "./buttons.js";
import { icon } from "./icons.js";

/** @type {WeakMap<Element, Promise<void>>} */
const loads = new WeakMap();

export function skeleton(lines = 3) {
  return h(
    "div.skeleton",
    { role: "progressbar", "aria-label": "Loading" },
    Array.from({ length: lines }, () => h("span")),
  );
}

/** @param {string} symbol @param {string} title @param {Content} advice @param {Content} [action] */
export function empty(symbol, title, advice, action) {
  return h("div.empty", icon(symbol), h("strong", title), h("p", advice), action);
}

/** @param {unknown} error @param {() => unknown} retry */
export function failure(error, retry) {
  const problem = problemOf(error);
  return h(
    "div.empty.bad",
    { role: "alert" },
    icon("alert"),
    h("strong", "This could not be loaded"),
    h("p", messageOf(problem)),
    problem.code === "needs_reload" ? button("Reload", () => location.reload()) : button("Try again", retry),
  );
}

/**
 * A place for content that has to be fetched. Of several loads, the last one asked for wins.
 * @param {() => Content | Promise<Content>} [render]
 * @returns {Slot}
 */
export function slot(render) {
  const element = h("div.slot.stack");
  let latest = 0;
  /** @type {Slot["load"]} */
  const load = (next) => {
    const turn = ++latest;
    if (!element.hasChildNodes()) fill(element, skeleton());
    element.setAttribute("aria-busy", "true");
    const loading = Promise.resolve()
      .then(next)
      .catch((error) => failure(error, () => load(next)))
      .then((content) => {
        if (turn !== latest) return;
        // Putting the same element back would drop the focus inside it.
        if (content !== element.firstChild) fill(element, content);
        element.removeAttribute("aria-busy");
      });
    loads.set(element, loading);
    return loading;
  };
  if (render) load(render);
  return Object.assign(element, { load });
}

/**
 * Waits for the slots inside an element, and for those that they bring.
 * @param {Element} root
 */
export async function slotsLoaded(root) {
  const pending = () => all(root, ".slot[aria-busy]").map((element) => loads.get(element));
  while (pending().length > 0) await Promise.all(pending());
}
