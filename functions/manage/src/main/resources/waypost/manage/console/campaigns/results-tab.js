import { api, route } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { refresh } from "../lib/router.js";
import { session } from "../lib/session.js";
import { numeral } from "../lib/words.js";
import { warningNotices } from "../links/warnings.js";
import { groupTable, RATE_COLUMNS, rate } from "../stats/rates.js";
import { button, iconButton } from "../ui/buttons.js";
import { confirmDialog } from "../ui/dialogs.js";
import { badge, card, cardWith, figures, notice } from "../ui/layout.js";
import { table } from "../ui/lists.js";
import { segments } from "../ui/segments.js";
import { empty, slot } from "../ui/states.js";

/** @param {Api.Campaign | Api.Report} campaign */
export function rateFigures({ recipients, tapped, clickRate }) {
  return figures([
    ["Recipients", recipients ?? "–"],
    ["Tapped", tapped ?? "–"],
    ["Click rate", rate(clickRate)],
  ]);
}

/**
 * Who tapped over all time: by variant, by segment and by send.
 * @param {Api.Campaign} campaign
 * @param {(report: Api.Report) => unknown} onCounted
 */
export async function resultsTab(campaign, onCounted) {
  const path = route(`/campaigns/${encodeURIComponent(campaign.id)}/stats`);
  const report = await api.get(path, { exact: true });
  onCounted(report);
  if (report.recipients === 0 && report.sends.length === 0) {
    return empty("analytics", "No recipients yet", "Results appear here once a file has its links.");
  }
  const cards = [
    report.test && testCard(report.test, campaign),
    campaign.segments.length > 0 && segmentsCard(campaign.segments, path),
    report.sends.length > 0 && sendsCard(report, campaign.id),
  ];
  return [
    warningNotices(report.warnings),
    cards.some(Boolean)
      ? cards
      : empty("analytics", "Nothing to compare yet", "A split, segments or a reminder would each be compared here."),
    h(
      "div.spread",
      h("small", "Over all time. A person counts once, however often they tapped, and bots do not count."),
      iconButton("refresh", "Refresh", () => refresh()),
    ),
  ];
}

/** @param {Api.AbComparison} test @param {Api.Campaign} campaign */
function testCard({ variants, winner, verdict }, campaign) {
  const winning = campaign.split.find(({ name }) => name === winner);
  return card(
    "A/B test",
    winner ? notice("good", verdict) : h("p", verdict),
    groupTable(["Variant", ({ key }) => h("span.row", key, key === winner && badge("done", "Winner"))], variants),
    h(
      "small",
      "The click rate compares the variants’ messages, since people tap before they see the page. Choose beforehand when to decide: stopping at the first winner crowns more false ones.",
      campaign.followsId &&
        " A reminder has only the people whom each variant had not won over, so judge by the first send.",
    ),
    winning &&
      session.may("editor") &&
      h(
        "div.row",
        button(`Use ${winning.name} for everyone`, () => endTest(campaign, winning)),
      ),
  );
}

/** @param {Api.Campaign} campaign @param {Api.Variant} variant */
function endTest(campaign, { name, destination }) {
  const path = route(`/campaigns/${campaign.id}`);
  const changes = { destination, split: [] };
  confirmDialog(
    `Use ${name} for everyone?`,
    `The test ends, and ${destination} becomes the campaign’s destination. The results stay.`,
    {
      submit: "End the test",
      done: `This send now leads to ${name}’s page`,
      check: async () =>
        (await api.preview("PATCH", path, changes)).warnings.filter(({ code }) => code !== "variant_removed"),
      onSubmit: () => api.patch(path, changes, campaign),
    },
  );
}

/** @param {string[]} names @param {`/campaigns/${string}/stats`} path */
function segmentsCard(names, path) {
  const body = slot();
  /** @param {string} name */
  const show = (name) =>
    body.load(async () => {
      const { groups } = await api.get(path, { groupBy: `segment:${name}` });
      return groupTable([name, ({ key }) => (key === "unknown" ? "Unknown" : key)], groups);
    });
  show(names[0]);
  /** @type {Choice<string>[]} */
  const options = names.map((name) => [name, name]);
  return cardWith("Segments", names.length > 1 && segments("Segment", options, names[0], show), body);
}

/** @param {Api.Report} report @param {string} currentId */
function sendsCard({ sends, allSends }, currentId) {
  /** @type {Column<Api.ReportSend>[]} */
  const columns = [
    [
      "Send",
      ({ campaignId, name }) =>
        campaignId === currentId ? name : h("a", { href: href("campaigns", campaignId, "results") }, name),
    ],
    ...RATE_COLUMNS,
    ["People added", ({ added }) => numeral(added)],
  ];
  return card(
    "Sends",
    allSends &&
      h(
        "p",
        `Over all sends, ${numeral(allSends.tapped)} of ${numeral(allSends.recipients)} people tapped: `,
        h("b", rate(allSends.clickRate)),
        ".",
      ),
    table(columns, sends),
    h("small", "A send adds the people who tapped its link, and none of an earlier send."),
  );
}
