import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { saveBlob } from "../lib/files.js";
import { button } from "../ui/buttons.js";
import { badge, figures } from "../ui/layout.js";
import { empty, slot } from "../ui/states.js";
import { breakdown, mostClicked } from "./breakdown.js";
import { clickChart } from "./chart.js";
import { rangePicker } from "./ranges.js";

const PLACES = [
  ["city", "Cities"],
  ["country", "Countries"],
];
const DEVICES = [
  ["device", "Kinds"],
  ["os", "Systems"],
  ["browser", "Browsers"],
];

/** The clicks of a link, a campaign or the brand. `pathOf("/stats")` gives its route. */
export function statistics(pathOf, query, { topLinks, variants, recipients }) {
  const body = slot();
  const path = pathOf("/stats");
  // Which grouping each card shows, kept while the range changes.
  const groupings = {};
  const render = async (question) => {
    const report = await api.get(path, question);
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
          ask("Referrers", [["referrer"]]),
          topLinks && mostClicked(pathOf("/stats/links"), question),
          variants !== false && ask("Variants", [["variant"]]),
        ),
    ];
  };
  return h(
    "div.stack",
    rangePicker(query, (question) => body.load(() => render(question))),
    body,
  );
}

function totals(report, recipients) {
  return h(
    "div.spread.top",
    figures([
      ["Clicks", report.clicks],
      [recipients ? "Recipients who tapped" : "Daily uniques", report.uniques],
      ["Bots", report.bots],
      report.earlierClicks > 0 && ["Before the import", report.earlierClicks],
    ]),
    badge(report.final ? "final" : "provisional"),
  );
}

function chartOrAdvice(report, download) {
  if (report.clicks === 0) {
    return empty(
      "analytics",
      "No clicks in this range",
      "A tap shows here within seconds. For older ones, choose a longer range.",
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
