import { h } from "../lib/dom.js";
import { capitalise } from "../lib/words.js";
import { button, messageOf, whileBusy } from "./buttons.js";
import { valuesIn } from "./fields.js";

/**
 * Calls onSubmit(values, changes), where `changes` has only what the user edited and so is a merge patch. A refusal
 * appears at its field and keeps all that was typed. With no `submit` label, the content brings its own button.
 */
export function form({ submit, look = "primary", onSubmit, onCancel }, ...content) {
  const submitter = submit && h("button.button", { class: look }, submit);
  const footer = h("div.form-footer", submitter, onCancel && button("Cancel", onCancel));
  const element = h("form.stack", content, footer);
  const initial = valuesIn(element);

  const send = async () => {
    clearProblems(element);
    const values = valuesIn(element);
    const changed = Object.entries(values).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(initial[name]),
    );
    await onSubmit(values, Object.fromEntries(changed));
  };
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(element.querySelector("button:not([type])"), send).catch((error) => showProblem(element, footer, error));
  });
  element.addEventListener("input", () => element.classList.add("edited"));
  element.addEventListener("invalid", (event) => reveal(event.target), true);
  return element;
}

/** Shows what a form holds to a key that may not change it. */
export function readOnlyForm(...content) {
  return h("fieldset.stack", { disabled: true }, content);
}

/** Calls onChange(values) at first, and again as the user types or chooses. */
export function filters(onChange, ...fields) {
  const element = h("form.filters", { role: "search", onsubmit: (event) => event.preventDefault() }, fields);
  let timer;
  element.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => element.isConnected && onChange(valuesIn(element)), 250);
  });
  onChange(valuesIn(element));
  return element;
}

function showProblem(element, footer, error) {
  const place = fieldAtFault(element, error.field ?? "");
  const control = place?.querySelector("input, select, textarea");
  if (!control) {
    const stale = error.code === "stale_version" && " Note your edits, then reload the page to see the other change.";
    footer.before(h("p.problem.notice.bad", { role: "alert" }, messageOf(error), stale));
    return;
  }
  // Beside its field, a message need not start with the field's name.
  const message = capitalise(error.message.replace(`${error.field}: `, ""));
  place.append(h("p.problem", { role: "alert", id: `${control.id}-error` }, message));
  reveal(control);
  control.ariaInvalid = "true";
  control.focus();
}

/** The field whose name is the longest start of the API's: rules[0].countries for rules[0].countries[2]. */
function fieldAtFault(element, path) {
  return [...element.querySelectorAll("[data-field]")].findLast(({ dataset }) =>
    `${path.replaceAll("[", ".[")}.`.startsWith(`${dataset.field.replaceAll("[", ".[")}.`),
  );
}

function reveal(control) {
  control.closest("details")?.setAttribute("open", "");
}

function clearProblems(element) {
  for (const problem of element.querySelectorAll(".problem")) problem.remove();
  for (const control of element.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
}
