import { fill, h } from "../lib/dom.js";
import { notice } from "../ui/layout.js";
import { segmentDimension } from "./dimensions.js";
import { mapCard } from "./map.js";
import { overviewCard } from "./overview.js";
import { breakdownCard, topLinksCard } from "./ranking.js";
import { weekCard } from "./week-grid.js";

// This file and those that it imports only draw. They know nothing of the session or the API, so a page with no key
// can use them.

/**
 * A whole report: its warnings, its chart, and a card for each breakdown that it has.
 * @param {ReportOptions} [options]
 */
export function reportView(options = {}) {
  const warnings = h("div.stack");
  const overview = overviewCard(options);
  /** @param {string} title @param {Record<string, string>} tabs */
  const ranked = (title, tabs) => breakdownCard(title, Object.entries(tabs), options);
  const counted = cardGrid([
    ranked("Places", { city: "Cities", country: "Countries" }),
    mapCard(options),
    ranked("Devices", { device: "Kinds", os: "Systems", browser: "Browsers" }),
    ranked("Referrers", { referrer: "Referrers" }),
    topLinksCard(options),
    weekCard(),
    ranked("Variants", { variant: "Variants" }),
  ]);
  const segments = options.segments ?? [];
  const queried = cardGrid([
    ranked("Channels", { channel: "Channels" }),
    ...segments.map((name) => breakdownCard(`Segment: ${name}`, [[segmentDimension(name), name]], options)),
    ranked("Tags", { tag: "Tags" }),
    ranked("Folders", { folder: "Folders" }),
    ranked("Campaigns", { campaign: "Campaigns" }),
    ranked("Domains", { domain: "Domains" }),
    ranked("UTM", { utmSource: "Source", utmMedium: "Medium", utmCampaign: "Campaign" }),
    ranked("Rules", { rule: "Rules" }),
  ]);
  const note = h("div.stack");

  return {
    element: h("div.stack.report", warnings, overview.element, counted.element, note, queried.element),

    /**
     * Draws new figures in place.
     * @param {Figures} report
     * @param {string} subject begins the name of each download
     */
    show(report, subject) {
      fill(
        warnings,
        report.warnings?.map(({ detail }) => notice("warn", detail)),
      );
      overview.show({ report, subject });
      counted.show({ report, subject });
      queried.show({ report, subject });
      fill(note);
    },

    /**
     * Adds the breakdowns that only the warehouse has, from a second report of the same range.
     * @param {Figures} report
     * @param {string} subject
     */
    showLater: (report, subject) => queried.show({ report, subject }),

    /**
     * Says something above those breakdowns, or in their place.
     * @param {Content} content
     */
    note: (content) => fill(note, content),
  };
}

/** @param {ReportCard[]} cards @returns {ReportCard} */
function cardGrid(cards) {
  const element = h("div.report-cards", ...cards.map((card) => card.element));
  return {
    element,
    show(source) {
      for (const card of cards) card.show(source);
      element.hidden = source.report.clicks === 0 || cards.every((card) => card.element.hidden);
    },
  };
}
