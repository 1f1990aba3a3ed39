import { capitalise } from "../lib/words.js";
import { checkbox, checkboxes, field, select, sideBySide } from "../ui/fields.js";
import { repeater } from "../ui/repeater.js";
import { SYSTEMS } from "./systems.js";

// Links and campaigns are routed with the same fields.

/** @typedef {Partial<Api.Link | Api.Campaign>} Routed */

/** @type {Choice[]} */
const STATUSES = [
  [302, "302 Found"],
  [301, "301 Moved permanently"],
  [307, "307 Temporary redirect"],
  [308, "308 Permanent redirect"],
];
const UTM = /** @type {const} */ (["source", "medium", "campaign", "term", "content"]);

/** @param {Routed} routed */
export const rulesField = ({ rules = [] }) => repeater("rules", { noun: "rule", items: rules, fieldsOf: ruleFields });

/** @param {Routed} routed */
export function splitField({ split = [], destination }) {
  /** @param {number} index */
  const blank = (index) => ({
    name: String.fromCharCode(65 + index),
    weight: 50,
    destination: index === 0 ? destination : undefined,
  });
  return repeater("split", { noun: "variant", items: split, fieldsOf: variantFields, blank });
}

/** @param {Routed} routed */
export const utmFields = ({ utm }) =>
  sideBySide(UTM.map((name) => field(`utm.${name}`, capitalise(name), { value: utm?.[name] })));

/** @param {Routed} routed */
export const fallbackField = ({ fallback }) =>
  field("fallback", "Once expired, leads to", { type: "url", value: fallback });

/** @param {Routed} routed */
export const statusField = ({ redirectStatus }) =>
  select("redirectStatus", "Status", STATUSES, { value: redirectStatus });

/** @param {Routed} routed */
export const forwardQueryField = ({ forwardQuery = true }) =>
  checkbox("forwardQuery", "Pass a tap’s query parameters on to the destination", forwardQuery);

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
