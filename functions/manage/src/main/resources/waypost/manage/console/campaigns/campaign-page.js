import { exportDialog } from "../jobs/export-dialog.js";
import { api, route } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { refresh } from "../lib/router.js";
import { session } from "../lib/session.js";
import { campaignHoldCard } from "../links/hold.js";
import { linkList, linkRow } from "../links/link-list.js";
import { stopButton, stopNotices } from "../links/standing.js";
import { broughtByEdit, warningNotices } from "../links/warnings.js";
import { statistics } from "../stats/statistics.js";
import { button } from "../ui/buttons.js";
import { form, readOnlyForm } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { badge, card, copyable, facts, header, tabs } from "../ui/layout.js";
import { report } from "../ui/toast.js";
import { campaignFields } from "./campaign-fields.js";
import { filesTab } from "./files-tab.js";
import { recipientSearch } from "./recipients.js";

/** @type {Page} */
export default async function campaignPage({ id, tab }, query) {
  const path = route(`/campaigns/${encodeURIComponent(id)}`);
  const campaign = await api.get(path);
  const editor = session.may("editor");
  /** @param {string} label @param {"tapped" | "untapped"} type */
  const exportOf = (label, type) =>
    button(
      label,
      () => exportDialog(type === "tapped" ? "Who tapped" : "Who did not tap", campaign.name, { type, campaignId: id }),
      { symbol: "download" },
    );
  return [
    header(campaign.name, {
      back: ["Campaigns", href("campaigns")],
      beside: badge(campaign.state),
      lede: h("span.leads-to", icon("turn"), h("span", campaign.destination)),
      actions: editor && [
        exportOf("Who tapped", "tapped"),
        exportOf("Who did not", "untapped"),
        stopButton(campaign, "campaign", (action) => api.post(`${path}${action}`)),
      ],
    }),
    await campaignHoldCard(campaign, editor),
    stopNotices(campaign),
    warningNotices(campaign.warnings),
    tabs(href("campaigns", id), tab, [
      { name: "files", label: "Files", render: () => filesTab(campaign) },
      {
        name: "clicks",
        label: "Clicks",
        render: () =>
          statistics(`${path}/stats`, query, { topLinks: `${path}/stats/links`, variants: false, recipients: true }),
      },
      { name: "links", label: "Links", render: () => linkList("/links", query, linkRow, { campaignId: id }) },
      editor && { name: "recipients", label: "Recipients", render: () => recipientSearch(`${path}/recipients`) },
      { name: "settings", label: "Settings", render: () => settings(campaign, path) },
    ]),
  ];
}

/** @param {Api.Campaign} campaign @param {`/campaigns/${string}`} path */
function settings(campaign, path) {
  const content = card(
    "Campaign",
    campaignFields(campaign),
    facts([
      ["Domain", campaign.domain],
      ["Sender header", campaign.sender],
      ["Id", copyable(campaign.id, "the id")],
    ]),
  );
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
