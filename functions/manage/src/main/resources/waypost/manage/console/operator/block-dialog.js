import { api, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { warningNotices } from "../links/warnings.js";
import { formDialog } from "../ui/dialogs.js";
import { field, select } from "../ui/fields.js";
import { ifPrompt, NO_PREVIEW } from "./preview.js";

/** @typedef {Api.Block["scope"]} Scope */

/** @type {Choice<Scope>[]} */
const SCOPES = [
  ["link", "One link, by its short URL"],
  ["host", "A destination host, with its subdomains"],
  ["page", "A destination page, by its URL"],
  ["campaign", "A campaign, by its name or any of its links"],
  ["brand", "A brand, by its name"],
];

/** @param {Scope} [scope] @param {string} [target] */
export function blockDialog(scope, target) {
  const choice = select("scope", "What to block", SCOPES, { value: scope });
  const brand = field("brand", "Brand", { hint: "Whose campaign it is, if you give the campaign’s name." });
  const showBrand = () => {
    brand.hidden = SCOPES[choice.querySelector("select")?.selectedIndex ?? 0][0] !== "campaign";
  };
  choice.addEventListener("input", showBrand);
  showBrand();
  placing(
    "Place a block",
    (values) => ({ ...values, brand: brand.hidden ? null : values.brand }),
    choice,
    field("target", "Target", { value: target, required: true }),
    brand,
  );
}

/**
 * For a campaign or a brand that has been chosen from a list.
 * @param {Scope} scope
 * @param {{ id: string, name: string }} chosen
 */
export function blockChosenDialog(scope, { id, name }) {
  placing(`Block ${name}`, ({ reason }) => ({ scope, target: id, reason }));
}

/** @param {Api.Block} block */
export function reasonDialog(block) {
  const { id, name, reason } = block;
  formDialog(
    "Change the reason",
    {
      submit: "Change reason",
      done: "Reason changed",
      onSubmit: (values) => api.patch(`/admin/blocks/${id}`, values, block),
    },
    h("p", name),
    reasonField(reason),
  );
}

/**
 * Says first what the block covers, and what will still hold those links.
 * @param {string} id
 */
export async function liftDialog(id) {
  const preview = await ifPrompt(api.post(withQuery(`/admin/blocks/${id}/lift`, { dryRun: true })));
  formDialog(
    "Lift this block?",
    {
      submit: "Lift block",
      done: "Block lifted",
      onSubmit: async () => (preview ? api.post(`/admin/blocks/${id}/lift`) : api.delete(`/admin/blocks/${id}`)),
    },
    preview && coverage(preview),
    warningNotices(preview?.warnings ?? [NO_PREVIEW]),
  );
}

/** @param {Api.Block} block */
function coverage({ scope, name, links, atLeast, warnings }) {
  const covered = scope !== "link" && links ? `, which has ${atLeast ? "at least " : ""}${counted(links, "link")}` : "";
  const effect = warnings.length === 0 && " Within seconds, it stops no more taps.";
  return h("p", `It is on the ${scope} ${name}${covered}.`, effect);
}

/**
 * A target that has a block already keeps it, under the new reason.
 * @param {string} title
 * @param {(values: Values) => Values} requestOf
 * @param {...Content} fields
 */
function placing(title, requestOf, ...fields) {
  /** @type {Api.Block | null} */
  let existing = null;
  formDialog(
    title,
    {
      submit: "Block",
      look: "danger",
      done: () => (existing ? "Reason changed" : "Blocked"),
      check: async (values) => {
        const preview = await ifPrompt(api.preview("POST", "/admin/blocks", requestOf(values)));
        const warnings = preview?.warnings ?? [NO_PREVIEW];
        existing = preview?.id ? preview : null;
        return existing ? [...warnings, { detail: "Going on replaces that reason with yours." }] : warnings;
      },
      onSubmit: (values, _, key) =>
        existing
          ? api.patch(`/admin/blocks/${existing.id}`, { reason: values.reason }, existing)
          : api.create("/admin/blocks", requestOf(values), key),
    },
    fields,
    reasonField(),
  );
}

/** @param {string} [value] */
function reasonField(value) {
  return field("reason", "Reason", { value, required: true, hint: "Viewers and the owner see this." });
}
