import { h } from "../lib/dom.js";
import { goBackTo } from "../lib/places.js";
import { apiWord, numeral } from "../lib/words.js";
import { copyButton } from "./buttons.js";
import { icon } from "./icons.js";
import { slot } from "./states.js";

const TONES = {
  good: ["active", "done", "verified", "closed", "delivered", "redirect", "final", "enabled"],
  warn: [
    "suspicious",
    "unverified",
    "awaiting_dns",
    "awaiting_certificate",
    "pending",
    "provisional",
    "password",
    "rotated",
    "invited",
    "open",
    "stale",
    "set_aside",
  ],
  bad: ["blocked", "failed", "suspended", "failing"],
};

/**
 * @param {Content} title
 * @param {{ back?: [label: string, address: string], lede?: Content, beside?: Content, actions?: Content }} [parts]
 */
export function header(title, { back, lede, beside, actions } = {}) {
  return h(
    "header.page-header",
    back && backLink(...back),
    h("div.titles", h("div.row", h("h1", title), beside), lede && h("p.muted", lede)),
    actions && h("div.row", actions),
  );
}

/**
 * Leads to a list as the user left it.
 * @param {string} label
 * @param {string} address
 */
function backLink(label, address) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goBackTo(address);
  };
  return h("a.back", { href: address, onclick }, icon("back"), label);
}

/** @param {string} title @param {...Content} content */
export function card(title, ...content) {
  return cardWith(title, null, content);
}

/** @param {string} title @param {Content} actions @param {...Content} content */
export function cardWith(title, actions, ...content) {
  return h(
    "section.card",
    { "aria-label": title },
    h("div.spread", h("h2", title), actions && h("div.row", actions)),
    content,
  );
}

/**
 * Each view has an address of its own. The first is the default.
 * @param {string} base
 * @param {string | undefined} current
 * @param {({ name: string, label: string, render: () => Content | Promise<Content> } | false)[]} views
 */
export function tabs(base, current, views) {
  const offered = views.filter((view) => view !== false);
  const chosen = offered.find(({ name }) => name === current) ?? offered[0];
  const links = offered.map((view) =>
    h("a", { href: `${base}/${view.name}`, "aria-current": view === chosen && "page" }, view.label),
  );
  return [h("nav.tabs", { "aria-label": "Sections" }, links), slot(chosen.render)];
}

/** @param {string} state @param {Content} [label] */
export function badge(state, label = apiWord(state)) {
  return h("span.badge", { class: Object.entries(TONES).find(([, states]) => states.includes(state))?.[0] }, label);
}

/** @param {"good" | "warn" | "bad"} tone @param {Content} text @param {Content} [action] */
export function notice(tone, text, action) {
  return h(`div.notice.${tone}`, h("span", text), action);
}

/**
 * Leaves out the pairs with no value.
 * @param {readonly (readonly [name: string, value: Content])[]} pairs
 */
export function facts(pairs) {
  return h(
    "dl.facts",
    pairs.filter(([, value]) => value || value === 0).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

/** @param {(readonly [name: string, value: Content, note?: Content] | false | 0 | null | undefined)[]} triples */
export function figures(triples) {
  return h(
    "dl.figures",
    triples
      .filter((triple) => !!triple)
      .map(([name, value, note]) =>
        h(
          "div",
          h("dt", name),
          h("dd.figure", typeof value === "number" ? numeral(value) : value),
          note && h("dd.muted", note),
        ),
      ),
  );
}

/** @param {string} summary @param {...Content} content */
export function disclosure(summary, ...content) {
  return h("details", h("summary", summary), h("div.stack", content));
}

/** @param {string} text @param {string} what */
export function copyable(text, what) {
  return h("span.copyable", h("code", text), copyButton(text, what));
}

/**
 * A title with a quieter line under it.
 * @param {Content} first
 * @param {Content} second
 */
export function twoLines(first, second) {
  return h("div.two-lines", h("span", first), second && h("small", second));
}
