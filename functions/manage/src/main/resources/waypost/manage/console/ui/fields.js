import { Problem } from "../lib/api.js";
import { h, uniqueId } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { fromWallClock, toWallClock } from "../lib/time.js";
import { withScheme } from "../lib/words.js";

// A field's name is its place in the API's JSON, such as utm.source or rules[0].os, so a form needs no mapping code
// and a refusal finds its way back to the field at fault.

const readers = new WeakMap();

/** How each type of field shows a value, and reads one from text that is not empty. */
const TYPES = {
  text: {},
  password: { input: { type: "password" }, keepsSpaces: true },
  url: { input: { inputmode: "url", spellcheck: "false", autocapitalize: "off" }, read: withScheme },
  number: { input: { type: "number" }, read: Number },
  date: { input: { type: "date", max: "9999-12-31" } },
  time: { input: { type: "datetime-local", max: "9999-12-31T00:00" }, show: toWallClock, read: fromWallClock },
  list: { show: (list) => list.join(", "), read: splitList, blank: [] },
  lines: { tag: "textarea", keepsSpaces: true },
  json: {
    tag: "textarea",
    input: { spellcheck: "false" },
    show: (json) => JSON.stringify(json, null, 2),
    read: parseJson,
  },
};

export function field(name, label, { type = "text", value = null, hint, quiet, ...attributes } = {}) {
  const { tag = "input", input, show = String, read = String, blank = null, keepsSpaces } = TYPES[type];
  const control = h(tag, { autocomplete: "off", ...input, ...attributes });
  control.value = value === null ? "" : show(value);
  const untouched = control.value;
  const zone = type === "time" && h("span.muted", ` (${session.zone})`);
  return labelled(name, [label, zone], control, { hint, quiet }, () => {
    // What is shown can be less than what is stored: a time has no seconds, and a tag may hold a comma.
    if (control.value === untouched) return value ?? blank;
    const text = keepsSpaces ? control.value : control.value.trim();
    return text === "" ? blank : read(text);
  });
}

/** Options are [value, label] pairs. */
export function select(name, label, options, { value, hint, quiet } = {}) {
  const control = h(
    "select",
    options.map(([option, text]) => h("option", { selected: option === value }, text)),
  );
  return labelled(name, label, control, { hint, quiet }, () => options[control.selectedIndex][0]);
}

export function checkbox(name, label, checked = false) {
  const control = h("input", { type: "checkbox", checked });
  return named(name, h("div.field", h("label.check", control, label)), () => control.checked);
}

export function checkboxes(name, legend, options, chosen = []) {
  const controls = options.map(([option]) => h("input", { type: "checkbox", checked: chosen.includes(option) }));
  const labels = options.map(([, text], index) => h("label.check", controls[index], text));
  const read = () => options.filter((_, index) => controls[index].checked).map(([option]) => option);
  return named(name, h("fieldset.field", h("legend", legend), h("div.checks", labels)), read);
}

export function sideBySide(...fields) {
  return h("div.side-by-side", fields);
}

/** Makes an element a field, whose value comes from `read`. */
export function named(name, element, read) {
  element.dataset.field = name;
  readers.set(element, read);
  return element;
}

/** The values of the fields inside an element, as nested JSON. */
export function valuesIn(root) {
  const values = {};
  for (const element of root.querySelectorAll("[data-field]")) {
    const steps = element.dataset.field.match(/[^.[\]]+/g);
    const last = steps.pop();
    const parent = steps.reduce((object, step) => Object.assign(object, { [step]: object[step] ?? {} })[step], values);
    try {
      parent[last] = readers.get(element)();
    } catch (error) {
      throw Object.assign(error, { field: element.dataset.field });
    }
  }
  return values;
}

function labelled(name, label, control, { hint, quiet }, read) {
  control.id = uniqueId();
  control.setAttribute("aria-describedby", `${control.id}-hint ${control.id}-error`);
  const caption = h("label", { for: control.id, class: quiet && "unseen" }, label);
  return named(name, h("div.field", caption, control, hint && h("small", { id: `${control.id}-hint` }, hint)), read);
}

function splitList(text) {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem({ detail: `This is not JSON: ${error.message}` });
  }
}
