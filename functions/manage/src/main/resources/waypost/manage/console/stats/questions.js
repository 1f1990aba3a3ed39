import { api } from "../lib/api.js";
import { segmentDimension } from "./dimensions.js";
import { intervalOf, rangeOf } from "./ranges.js";
import { filterParameters } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * Whose clicks a page shows.
 * @typedef {object} Subject
 * @property {"brand" | "campaign" | "link"} kind
 * @property {"/stats" | `/${"links" | "campaigns"}/${string}/stats`} path
 * @property {string} name begins the name of each download
 * @property {string[]} [segments] a campaign's
 * @property {{ link: string, domain: string } | { campaignId: string }} [share] what a shared report would be of
 */

const TOP_LINKS = 20;
const FROM_COUNT_ROWS = ["city", "country", "device", "os", "browser", "referrer", "variant", "hourOfWeek"];

/**
 * The page's first request. Without a filter it stays on the count rows. With one it needs the warehouse anyway, and
 * asks for everything.
 * @param {Subject} subject
 * @param {View} view
 * @param {AbortSignal} signal
 */
export function askForReport(subject, view, signal) {
  const { from, to } = rangeOf(view);
  return ask(subject, signal, {
    from,
    to,
    interval: intervalOf(view),
    breakdowns: [...FROM_COUNT_ROWS, ...(view.filters.length > 0 ? fromWarehouse(subject) : [])].join(),
    topLinks: subject.kind === "link" ? undefined : TOP_LINKS,
    compare: view.compare && from ? "previous" : undefined,
    ...filterParameters(view.filters),
  });
}

/**
 * The rest of a page with no filter, for the very range of its first answer.
 * @param {Subject} subject
 * @param {Figures} first
 * @param {AbortSignal} signal
 */
export function askWarehouse(subject, { from, to }, signal) {
  return ask(subject, signal, { from, to, breakdowns: fromWarehouse(subject).join() });
}

/** @param {Subject} subject */
function fromWarehouse({ kind, segments = [] }) {
  const ofLinks = kind === "brand" ? ["tag", "folder", "campaign", "domain"] : [];
  return ["channel", ...ofLinks, "utmSource", "utmMedium", "utmCampaign", "rule", ...segments.map(segmentDimension)];
}

/** @param {Subject} subject @param {AbortSignal} signal @param {Routes.Query<"/stats">} question @returns {Promise<Figures>} */
function ask({ kind, path }, signal, question) {
  // A chart need not wait for a campaign's exact rates.
  const query = kind === "campaign" ? { ...question, exact: false } : question;
  return api.get(path, query, signal);
}
