import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { moment } from "../lib/time.js";
import { capitalise, counted, withoutScheme } from "../lib/words.js";
import { evidenceOf } from "../links/hold.js";
import { button, newButton } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/fields.js";
import { badge, facts, header, tabs, twoLines } from "../ui/layout.js";
import { pagedList } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { brandLink } from "./brand-link.js";

const VERDICTS = {
  clear: {
    label: "Clear",
    past: "Cleared",
    effect: "Its own block and warning are lifted. A block on its page, host or brand stays.",
  },
  suspicious: {
    label: "Warn viewers",
    past: "Warning put up",
    effect: "People see the destination and the reason, and choose whether to go on.",
  },
  block: {
    label: "Block",
    past: "Blocked",
    look: "danger",
    effect: "It stops within seconds, and people who tap see the reason.",
  },
};

export default function reviewsPage({ tab }) {
  const queue = (state, none) => () => pagedList("/admin/reviews", { query: { state }, item: reviewRow, none });
  const open = () =>
    formDialog(
      "Review a link",
      { submit: "Open review", done: "Review opened", onSubmit: (values) => api.post("/admin/reviews", values) },
      field("shortUrl", "Short link", { required: true, inputmode: "url" }),
    );
  return [
    header("Reviews", {
      lede: "Reported and appealed links, longest waiting first.",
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

function reviewRow(review) {
  const { link, block, appeal, decision, reports, reportCount } = review;
  const verdicts = Object.entries(VERDICTS).map(([verdict, { label, look }]) =>
    button(label, () => decide(review, verdict), { look }),
  );
  const report = ({ category, details, at }) =>
    h("li", twoLines(details ?? "No details", [`${capitalise(category)} · `, moment(at)]));
  return h(
    "li.stack",
    h(
      "div.spread",
      h(
        "div.row",
        h("h2", withoutScheme(link.shortUrl)),
        badge(link.state),
        review.scope === "campaign" && badge("scope", "Whole campaign"),
      ),
      h("div.row", verdicts),
    ),
    facts([
      // Destinations are shown in full and never as links, since they may be harmful.
      ["Leads to", destinationsOf(link).map((destination) => h("div", h("code", destination)))],
      ["Brand", brandLink(link.brandId)],
      ["Opened", moment(review.openedAt)],
      ["Block", block && twoLines(`On the ${block.scope}: ${block.reason}`, evidenceOf(block))],
      ["Appeal", appeal && twoLines(appeal.message, moment(appeal.at))],
      [
        "Last decision",
        decision &&
          twoLines([VERDICTS[decision.verdict].past, decision.reason && `: ${decision.reason}`], moment(decision.at)),
      ],
      [counted(reportCount, "report"), reportCount > 0 && h("ul.timeline", reports.map(report))],
    ]),
  );
}

function destinationsOf(link) {
  return [
    ...new Set([link, ...link.rules, ...link.split].map(({ destination }) => destination).concat(link.fallback ?? [])),
  ];
}

function decide(review, verdict) {
  const { label, past, look, effect } = VERDICTS[verdict];
  formDialog(
    `${label}: this ${review.scope}`,
    {
      submit: label,
      look,
      done: past,
      onSubmit: ({ reason }) => api.post(`/admin/reviews/${review.id}/decision`, { verdict, reason }),
    },
    h("p", effect),
    field("reason", "Reason", { required: verdict !== "clear", hint: "Viewers and the owner see this." }),
  );
}
