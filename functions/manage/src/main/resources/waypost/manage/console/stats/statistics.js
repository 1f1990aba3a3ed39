import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { saveBlob } from "../lib/files.js";
import { button } from "../ui/buttons.js";
import { badge, figures } from "../ui/layout.js";
import { empty, slot } from "../ui/states.js";
import { breakdown, mostClicked } from "./breakdown.js";
import { clickChart } from "./chart.js";
import { rangePicker } from "./ranges.js";

/** @import { Grouping } from "./breakdown.js" */
/** @import { Question } from "./ranges.js" */

/** @type {Choice<Grouping>[]} */
const PLACES = [
  ["city", "Cities"],
  ["country", "Countries"],
];
/** @type {Choice<Grouping>[]} */
const DEVICES = [
  ["device", "Kinds"],
  ["os", "Systems"],
  ["browser", "Browsers"],
];

/**
 * The clicks of a link, a campaign or the brand.
 * @param {"/stats" | `/${"links" | "campaigns"}/${string}/stats`} path
 * @param {Address} query
 * @param {{ topLinks?: Parameters<typeof mostClicked>[0], variants?: boolean, recipients?: boolean }} cards
 */
export function statistics(path, query, { topLinks, variants, recipients }) {
  const body = slot();
  /** @type {Record<string, Grouping>} Kept while the range changes. */
  const groupings = {};
  /** @param {Question} question */
  const render = async (question) => {
    // A chart need not wait for the warehouse.
    const quickly = recipients ? { ...question, exact: false } : question;
    const report = await api.get(path, quickly);
    /** @param {string} title @param {Choice<Grouping>[]} options */
    const ask = (title, options) =>
      breakdown(title, options, groupings, (groupBy) => api.get(path, { ...question, interval: "day", groupBy }));
    const download = async () => saveBlob(await api.file(path, { ...question, format: "csv" }), "clicks.csv");
    return [
      h(
        "section.card",
        { "aria-label": "Clicks over time" },
        totals(report, recipients),
        chartOrAdvice(report, download),
      ),
      report.clicks > 0 &&
        h(
          "div.card-grid",
          ask("Places", PLACES),
          ask("Devices", DEVICES),
          ask("Referrers", [["referrer", "Referrers"]]),
          topLinks && mostClicked(topLinks, question),
          variants !== false && ask("Variants", [["variant", "Variants"]]),
        ),
    ];
  };
  return h(
    "div.stack",
    rangePicker(query, (question) => body.load(() => render(question))),
    body,
  );
}

/** @param {Api.Report} report @param {boolean} [recipients] */
function totals(report, recipients) {
  return h(
    "div.spread.top",
    figures([
      ["Clicks", report.clicks],
      [recipients ? "Recipients who tapped" : "Daily uniques", report.tapped ?? report.uniques],
      ["Bots", report.bots],
      report.earlierClicks && ["Before the import", report.earlierClicks],
    ]),
    badge(report.final ? "final" : "provisional"),
  );
}

/** @param {Api.Report} report @param {() => unknown} download */
function chartOrAdvice(report, download) {
  if (report.clicks === 0) {
    return empty(
      "analytics",
      "No clicks in this range",
      "A tap can take a minute or two to show here. For older ones, choose a longer range.",
    );
  }
  return [
    clickChart(report),
    h(
      "div.spread",
      h(
        "small.row",
        h("span", `By ${report.interval}, ${report.tz} time`),
        !report.final && h("span.legend", "Provisional until the daily close has checked them"),
      ),
      button("CSV", download, { look: "quiet", symbol: "download", "aria-label": "Download as CSV" }),
    ),
  ];
}
