import { all, h } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { capitalise } from "../lib/words.js";
import { fieldsIn } from "./fields.js";
import { toast } from "./toast.js";

/** @import { Problem } from "../lib/problem.js" */

/**
 * Shows a form's refusal at the field at fault, or else above its buttons.
 * @param {HTMLElement} form
 * @param {Problem} problem
 */
export function showRefusal(form, problem) {
  if (!form.isConnected) return toast(`Your last change was not confirmed. ${messageOf(problem)}`, "warn");
  const place = fieldAtFault(form, problem.field ?? "");
  const [control] = place ? all(place, "input, select, textarea") : [];
  const stale = problem.code === "stale_version" && " Note your edits, then reload the page to see the other change.";
  if (!place || !control) {
    const notice = h("p.problem.notice.bad", { role: "alert" }, withLabels(form, messageOf(problem)), stale);
    form.lastElementChild?.before(notice);
    return notice.scrollIntoView({ block: "center" });
  }
  const message = capitalise(withLabels(form, problem.advice));
  place.append(h("p.problem", { role: "alert", id: `${control.id}-error` }, message, stale));
  reveal(control);
  control.ariaInvalid = "true";
  control.focus();
  // A phone's Save bar covers the foot of the screen.
  place.scrollIntoView({ block: "center" });
}

/** @param {Element} root */
export function clearRefusals(root) {
  for (const problem of all(root, ".problem")) problem.remove();
  for (const control of all(root, "[aria-invalid]")) control.ariaInvalid = null;
}

/**
 * Unfolds the section that holds a control.
 * @param {Element} control
 */
export function reveal(control) {
  control.closest("details")?.setAttribute("open", "");
}

/**
 * The field whose name is the longest start of the API's: rules[0].countries for rules[0].countries[2].
 * @param {HTMLElement} form
 * @param {string} path
 */
function fieldAtFault(form, path) {
  const dotted = (/** @type {string} */ name) => `${name.replaceAll("[", ".[")}.`;
  return fieldsIn(form).findLast(({ name }) => dotted(path).startsWith(dotted(name)))?.element;
}

/**
 * Calls the form's fields by their labels. Names of one word, such as "title", read as they are.
 * @param {HTMLElement} form
 * @param {string} message
 */
function withLabels(form, message) {
  const labels = new Map(fieldsIn(form).map(({ name, element }) => [name, element.dataset.label]));
  return message.replace(/(?<=^|[\s(])[a-z]+(?:[A-Z][a-z]+)+\b/g, (name) =>
    labels.get(name) ? `“${labels.get(name)}”` : name,
  );
}
