import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { moment } from "../lib/time.js";
import { capitalise, counted, withoutScheme } from "../lib/words.js";
import { decisionOf, evidenceOf } from "../links/hold.js";
import { button, newButton } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/fields.js";
import { badge, facts, header, tabs, twoLines } from "../ui/layout.js";
import { searchedList } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { liftDialog } from "./block-dialog.js";
import { brandLink } from "./brand-link.js";
import { decisionDialog, holdPhrase, VERDICTS } from "./decision-dialog.js";

/** @type {Page} */
export default function reviewsPage({ tab }) {
  /** @param {Api.Review["state"]} state @param {Content} none */
  const queue = (state, none) => () =>
    searchedList("/admin/reviews", { label: "Search reviews", query: { state }, item: reviewRow, none });
  const open = () =>
    formDialog(
      "Review a link",
      { submit: "Open review", done: "Review opened", onSubmit: (values) => api.post("/admin/reviews", values) },
      field("shortUrl", "Short link", { required: true, inputmode: "url" }),
    );
  return [
    header("Reviews", {
      lede: "Reports and appeals, longest waiting first.",
      actions: newButton("Review a link", open),
    }),
    tabs(href("reviews"), tab, [
      {
        name: "open",
        label: "Waiting",
        render: queue(
          "open",
          empty("reviews", "Nothing is waiting", "Reports from the public and appeals from brands arrive here."),
        ),
      },
      {
        name: "closed",
        label: "Decided",
        render: queue(
          "closed",
          empty("reviews", "No decisions yet", "A decided review stays here, and can be decided again."),
        ),
      },
    ]),
  ];
}

/** @param {Api.Review} review */
function reviewRow(review) {
  const { scope, link, appeal, appealPending, decision, reports, reportCount, formerDestinations } = review;
  /** @type {Api.ReviewDecision["verdict"][]} */
  const verdicts = scope === "brand" ? ["clear", "block"] : ["clear", "suspicious", "block"];
  return h(
    "li.stack",
    h(
      "div.spread",
      h(
        "div.row",
        h("h2", scope === "link" ? withoutScheme(review.name) : review.name),
        badge(review.targetState),
        scope !== "link" && badge("scope", `Whole ${scope}`),
        formerDestinations.length > 0 && badge("stale", "Changed since reported"),
      ),
      h(
        "div.row",
        verdicts.map((verdict) =>
          button(VERDICTS[verdict].label, () => decisionDialog(review, verdict), { look: VERDICTS[verdict].look }),
        ),
      ),
    ),
    facts([
      ["Link", scope !== "link" && withoutScheme(link.shortUrl)],
      ["When reported, it led to", addresses(formerDestinations)],
      [formerDestinations.length > 0 ? "Now it leads to" : "Leads to", addresses(review.destinations)],
      ["Brand", brandLink(review.brandId, review.brandName)],
      ["Opened", moment(review.openedAt)],
      ["In force", review.holds.length > 0 && review.holds.map((hold) => holdRow(hold, review.block))],
      [
        "Appeal",
        appeal && twoLines(appeal.message, [appealPending ? "Waiting since " : "Answered. Sent ", moment(appeal.at)]),
      ],
      ["Last decision", decision && decisionOf(decision)],
      [
        counted(reportCount, "reporter"),
        reports.length > 0 &&
          h(
            "ul.timeline",
            reports.map((report) => reportRow(report, review)),
          ),
      ],
    ]),
  );
}

/** @param {Api.ReviewHoldSummary} hold @param {Api.Block | null} shown */
function holdRow(hold, shown) {
  const { blockId, own, reason } = hold;
  return h(
    "div.spread",
    twoLines(`${holdPhrase(hold)}: ${reason}`, blockId === shown?.id && evidenceOf(shown)),
    blockId && !own && button("Lift", () => liftDialog(blockId)),
  );
}

/** @param {Api.ReviewReport} report @param {Api.Review} review */
function reportRow({ at, category, details, message, shortUrl, destinations }, review) {
  const differs = destinations.join() !== review.destinations.join();
  return h(
    "li",
    twoLines(
      [
        h("div", details ?? (!message && "No details")),
        message && h("div", `The message: ${message}`),
        differs &&
          (destinations.length > 0 ? ["It led to", addresses(destinations)] : "Where it led then is not known."),
      ],
      [
        `${capitalise(category)} · `,
        review.scope !== "link" && shortUrl && `${withoutScheme(shortUrl)} · `,
        moment(at),
      ],
    ),
  );
}

/**
 * Destinations are shown in full and never as links, since they may be harmful.
 * @param {string[]} destinations
 */
function addresses(destinations) {
  return destinations.length > 0 && destinations.map((destination) => h("div", h("code", destination)));
}
