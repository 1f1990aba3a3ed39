import { notice } from "../ui/layout.js";

/** These say how a link or a campaign stands, which no edit of its settings brings about. */
const OF_STATE = new Set([
  "blocked",
  "stopped",
  "campaign_stopped",
  "domain_lost",
  "expired",
  "cap_reached",
  "suspicious",
]);

/** @param {Api.Warning} warning */
export const isAboutState = ({ code }) => OF_STATE.has(code);

/**
 * The warnings that an edit would bring, given the thing as it is and a dry run's answer. That there were too many links
 * to check is no reason to ask, since a large brand would hear it at every edit; the answer to the save says it.
 * @param {{ warnings: Api.Warning[] }} current
 * @param {{ warnings: Api.Warning[] }} preview
 */
export function broughtByEdit(current, preview) {
  const known = new Set(current.warnings.map(({ detail }) => detail));
  return preview.warnings.filter(
    (warning) => !isAboutState(warning) && warning.code !== "links_unchecked" && !known.has(warning.detail),
  );
}

/** @param {Warnings} warnings */
export function warningNotices(warnings) {
  return warnings.map(({ detail }) => notice("warn", detail));
}
