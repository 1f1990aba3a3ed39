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
  const counted = [
    ranked("Places", { city: "Cities", country: "Countries" }),
    mapCard(options),
    ranked("Devices", { device: "Kinds", os: "Systems", browser: "Browsers" }),
    ranked("Referrers", { referrer: "Referrers" }),
    topLinksCard(options),
    weekCard(),
    ranked("Variants", { variant: "Variants" }),
  ];
  const segments = options.segments ?? [];
  const queried = [
    ranked("Channels", { channel: "Channels" }),
    ...segments.map((name) => breakdownCard(`Segment: ${name}`, [[segmentDimension(name), name]], options)),
    ranked("Tags", { tag: "Tags" }),
    ranked("Folders", { folder: "Folders" }),
    ranked("Campaigns", { campaign: "Campaigns" }),
    ranked("Domains", { domain: "Domains" }),
    ranked("UTM", { utmSource: "Source", utmMedium: "Medium", utmCampaign: "Campaign" }),
    ranked("Rules", { rule: "Rules" }),
  ];
  for (const card of queried) card.element.hidden = true;
  const grid = h("div.report-cards", ...[...counted, ...queried].map((card) => card.element));
  const note = h("div.stack");

  /** @param {Figures} report @param {string} subject */
  const showQueried = (report, subject) => {
    for (const card of queried) {
      card.show({ report, subject });
      card.element.ariaBusy = null;
    }
  };
  return {
    element: h("div.stack.report", warnings, overview.element, grid, note),

    /**
     * Draws new figures in place.
     * @param {Figures} report
     * @param {string} subject begins the name of each download
     * @param {boolean} [moreToCome] whether `showQueried` will follow. Its cards keep their place and the focus meanwhile
     */
    show(report, subject, moreToCome = false) {
      fill(
        warnings,
        report.warnings?.map(({ detail }) => notice("warn", detail)),
      );
      for (const card of [overview, ...counted]) card.show({ report, subject });
      for (const card of queried) card.element.ariaBusy = "true";
      if (!moreToCome) showQueried(report, subject);
      grid.hidden = report.clicks === 0;
      fill(note);
    },

    /** Draws the breakdowns that only the warehouse has, from a second report of the same range. */
    showQueried,

    /**
     * Says something under the cards.
     * @param {Content} content
     */
    note: (content) => fill(note, content),
  };
}
