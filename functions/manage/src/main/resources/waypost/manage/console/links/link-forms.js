import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { refresh } from "../lib/router.js";
import { capitalise } from "../lib/words.js";
import { checkbox, checkboxes, field, select, sideBySide } from "../ui/fields.js";
import { form, readOnlyForm } from "../ui/form.js";
import { card, facts } from "../ui/layout.js";
import { repeater } from "../ui/repeater.js";
import { report } from "../ui/toast.js";
import { linkPath } from "./addresses.js";
import { passwordField, SYSTEMS, senderField, tagsField } from "./link-fields.js";
import { broughtByEdit } from "./warnings.js";

/** @type {Choice[]} */
const STATUSES = [
  [302, "302 Found"],
  [301, "301 Moved permanently"],
  [307, "307 Temporary redirect"],
  [308, "308 Permanent redirect"],
];
const UTM = /** @type {const} */ (["source", "medium", "campaign", "term", "content"]);

/** @param {Api.Link} link @param {boolean} editable */
export function linkSettings(link, editable) {
  const personal = link.personal && "This follows the campaign’s template. A change here sets this one link apart.";
  return linkForm(link, editable, [
    card(
      "Basics",
      field("destination", "Destination", { type: "url", value: link.destination, required: true, hint: personal }),
      sideBySide(field("title", "Title", { value: link.title }), tagsField(link.tags)),
    ),
    card(
      "Limits",
      sideBySide(
        field("expiresAt", "Expires", { type: "time", value: link.expiresAt }),
        field("maxClicks", "Expires after this many clicks", { type: "number", min: 1, value: link.maxClicks }),
      ),
      sideBySide(
        field("fallback", "Once expired, leads to", { type: "url", value: link.fallback }),
        passwordField(link.hasPassword ? "New password" : "Password"),
      ),
      link.hasPassword && checkbox("dropPassword", "Remove the password"),
    ),
    card(
      "UTM parameters",
      sideBySide(UTM.map((name) => field(`utm.${name}`, capitalise(name), { value: link.utm?.[name] }))),
    ),
    card(
      "Redirect",
      sideBySide(
        select("redirectStatus", "Status", STATUSES, { value: link.redirectStatus }),
        senderField(link.sender),
      ),
      checkbox("forwardQuery", "Pass a tap’s query parameters on to the destination", link.forwardQuery),
      link.formerUrls.length > 0 &&
        facts([["Earlier addresses, which still work", link.formerUrls.map((url) => h("div", url))]]),
    ),
  ]);
}

/** @param {Api.Link} link @param {boolean} editable */
export function linkRules(link, editable) {
  /** @param {number} index */
  const blankVariant = (index) => ({
    name: String.fromCharCode(65 + index),
    weight: 50,
    destination: index === 0 ? link.destination : undefined,
  });
  return linkForm(link, editable, [
    card(
      "Rules",
      h("p.muted", "Send some people elsewhere. The first rule whose conditions all hold decides."),
      repeater("rules", { noun: "rule", items: link.rules, fieldsOf: ruleFields }),
    ),
    card(
      "Split test",
      h("p.muted", "Share everyone else between two or more destinations, by weight."),
      repeater("split", { noun: "variant", items: link.split, fieldsOf: variantFields, blank: blankVariant }),
    ),
  ]);
}

/** @param {Partial<Api.Rule>} rule */
function ruleFields(rule) {
  return [
    sideBySide(
      field("countries", "Countries", { type: "list", value: rule.countries, placeholder: "Any, or such as IN, GB" }),
      field("languages", "Languages", { type: "list", value: rule.languages, placeholder: "Any, or such as hi, ta" }),
      field("from", "From", { type: "time", value: rule.from }),
      field("until", "Until", { type: "time", value: rule.until }),
    ),
    checkboxes("os", "Systems", SYSTEMS, rule.os),
    field("destination", "Leads to", { type: "url", value: rule.destination, required: true }),
  ];
}

/** @param {Partial<Api.Variant>} variant */
function variantFields(variant) {
  return [
    sideBySide(
      field("name", "Name", { value: variant.name, required: true }),
      field("weight", "Weight", { type: "number", min: 1, value: variant.weight, required: true }),
    ),
    field("destination", "Leads to", { type: "url", value: variant.destination, required: true }),
  ];
}

/** @param {Api.Link} link @param {boolean} editable @param {Content} content */
function linkForm(link, editable, content) {
  if (!editable) return readOnlyForm(content);
  return form(
    {
      submit: "Save changes",
      check: async (_, changes) => broughtByEdit(link, await api.preview("PATCH", linkPath(link), patchOf(changes))),
      onSubmit: async (_, changes) => {
        report("Link saved", await api.patch(linkPath(link), patchOf(changes), link));
        await refresh();
      },
    },
    content,
  );
}

/**
 * An empty password field keeps the password. Only the checkbox removes it.
 * @param {Values} changes
 */
function patchOf({ dropPassword, password, ...others }) {
  if (dropPassword && password) {
    throw new Problem({
      field: "password",
      detail: "Either give a new password or tick “Remove the password”, not both.",
    });
  }
  return dropPassword || password ? { ...others, password: password ?? null } : others;
}
