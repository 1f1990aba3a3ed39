import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { refresh } from "../lib/router.js";
import { checkbox, field, sideBySide } from "../ui/fields.js";
import { form, readOnlyForm } from "../ui/form.js";
import { card, facts } from "../ui/layout.js";
import { report } from "../ui/toast.js";
import { linkPath } from "./addresses.js";
import { externalIdField, folderField, metadataField, passwordField, senderField, tagsField } from "./link-fields.js";
import { appFields, previewFields, withoutEmptyApps } from "./preview-and-apps.js";
import { fallbackField, forwardQueryField, rulesField, splitField, statusField, utmFields } from "./routing-fields.js";
import { broughtByEdit } from "./warnings.js";

/** @param {Api.Link} link @param {boolean} editable */
export function linkSettings(link, editable) {
  const personal = link.personal && "This follows the campaign’s template. A change here sets this one link apart.";
  return linkForm(link, editable, [
    card(
      "Basics",
      field("destination", "Destination", { type: "url", value: link.destination, required: true, hint: personal }),
      sideBySide(field("title", "Title", { value: link.title }), tagsField(link.tags)),
      sideBySide(folderField(link), externalIdField(link.externalId)),
      metadataField(link.metadata),
    ),
    card(
      "Limits",
      sideBySide(
        field("expiresAt", "Expires", { type: "time", value: link.expiresAt }),
        field("maxClicks", "Expires after this many clicks", { type: "number", min: 1, value: link.maxClicks }),
      ),
      sideBySide(fallbackField(link), passwordField(link.hasPassword ? "New password" : "Password")),
      link.hasPassword && checkbox("dropPassword", "Remove the password"),
      fromCampaign(link, "fallback", "The address for an expired link is its campaign’s."),
    ),
    card("UTM parameters", fromCampaign(link, "utm", "Some of these are the campaign’s."), utmFields(link)),
    card(
      "Redirect",
      sideBySide(statusField(link), senderField(link.sender)),
      forwardQueryField(link),
      link.formerUrls.length > 0 &&
        facts([["Earlier addresses, which still work", link.formerUrls.map((url) => h("div", url))]]),
    ),
  ]);
}

/** @param {Api.Link} link @param {boolean} editable */
export function linkRules(link, editable) {
  return linkForm(link, editable, [
    card(
      "Rules",
      h("p.muted", "Send some people elsewhere. The first rule whose conditions all hold decides."),
      fromCampaign(link, "rules", "These are the campaign’s rules."),
      rulesField(link),
    ),
    card(
      "Split test",
      h("p.muted", "Share everyone else between two or more destinations, by weight."),
      fromCampaign(link, "split", `This link has variant ${link.variant} of its campaign’s test.`),
      splitField(link),
    ),
  ]);
}

/** @param {Api.Link} link @param {boolean} editable */
export function linkPreviewAndApps(link, editable) {
  return linkForm(link, editable, [card("Preview", previewFields(link)), card("Apps", appFields(link))]);
}

/** @param {Api.Link} link @param {keyof Api.Link} part @param {string} sentence */
function fromCampaign({ inherited }, part, sentence) {
  return inherited.includes(part) && h("p.muted", `${sentence} A change here sets this one link apart.`);
}

/** @param {Api.Link} link @param {boolean} editable @param {Content} content */
function linkForm(link, editable, content) {
  if (!editable) return readOnlyForm(content);
  return form(
    {
      submit: "Save changes",
      check: async (values, changes) =>
        broughtByEdit(link, await api.preview("PATCH", linkPath(link), patchOf(withoutEmptyApps(values, changes)))),
      onSubmit: async (values, changes) => {
        report("Link saved", await api.patch(linkPath(link), patchOf(withoutEmptyApps(values, changes)), link));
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
