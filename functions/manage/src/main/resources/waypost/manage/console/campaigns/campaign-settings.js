import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { session } from "../lib/session.js";
import { folderField } from "../links/link-fields.js";
import { broughtByEdit } from "../links/warnings.js";
import { button } from "../ui/buttons.js";
import { form, readOnlyForm } from "../ui/form.js";
import { card, cardWith, copyable, facts } from "../ui/layout.js";
import { report } from "../ui/toast.js";
import { campaignFields, recipientFields, routingSections } from "./campaign-fields.js";

/** @typedef {`/campaigns/${string}`} CampaignPath */

/** @param {Api.Campaign} campaign @param {CampaignPath} path */
export function campaignSettings(campaign, path) {
  const fixed = facts([
    ["Domain", campaign.domain],
    ["Sender header", campaign.sender],
    ["Id", copyable(campaign.id, "the id")],
  ]);
  return [
    campaignForm(campaign, path, [
      card("Campaign", campaignFields(campaign), folderField(campaign), fixed),
      card("Columns of your list", recipientFields(campaign)),
    ]),
    session.may("editor") && archiving(campaign, path),
  ];
}

/** @param {Api.Campaign} campaign @param {CampaignPath} path */
export function campaignRouting(campaign, path) {
  return campaignForm(
    campaign,
    path,
    routingSections(campaign).map(([title, content]) => card(title, content)),
  );
}

/** @param {Api.Campaign} campaign @param {CampaignPath} path */
function archiving(campaign, path) {
  const { archived } = campaign;
  const toggle = async () => {
    report(
      archived ? "Campaign brought back" : "Campaign archived",
      await api.patch(path, { archived: !archived }, campaign),
    );
    await refresh();
  };
  const effect = archived ? "This campaign is archived, and so" : "An archived campaign";
  return cardWith(
    "Archive",
    button(archived ? "Bring back" : "Archive campaign", toggle),
    h("p.muted", `${effect} is hidden from the list of campaigns. That does not stop its links.`),
  );
}

/** @param {Api.Campaign} campaign @param {CampaignPath} path @param {Content} content */
function campaignForm(campaign, path, content) {
  if (!session.may("editor")) return readOnlyForm(content);
  return form(
    {
      submit: "Save changes",
      check: async (_, changes) => broughtByEdit(campaign, await api.preview("PATCH", path, changes)),
      onSubmit: async (_, changes) => {
        const saved = await api.patch(path, changes, campaign);
        report(
          saved.warnings.length > 0 ? "Campaign saved" : "Campaign saved. Its links follow within seconds.",
          saved,
        );
        await refresh();
      },
    },
    content,
  );
}
