import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Problem, problemOf } from "../lib/problem.js";
import { refresh } from "../lib/router.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/fields.js";
import { notice } from "../ui/layout.js";
import { ifPrompt, NO_PREVIEW } from "./preview.js";

/** @typedef {Api.ReviewDecision["verdict"]} Verdict */

/** @type {Record<Verdict, { label: string, look?: string }>} */
export const VERDICTS = {
  clear: { label: "Clear" },
  suspicious: { label: "Warn viewers" },
  block: { label: "Block", look: "danger" },
};

/**
 * It says what the verdict lifts and what it leaves, and applies only to the review as the row showed it.
 * @param {Api.Review} review
 * @param {Verdict} verdict
 */
export function decisionDialog(review, verdict) {
  const { label, look } = VERDICTS[verdict];
  const path = /** @type {const} */ (`/admin/reviews/${review.id}/decision`);
  const ownBlock = review.holds.find(({ own, blockId }) => own && blockId);
  const staying = review.holds.filter(
    ({ own, blockId }) => !own && (verdict === "clear" || (verdict === "suspicious" && blockId)),
  );
  formDialog(
    `${label}: this ${review.scope}`,
    {
      submit: label,
      look,
      done: (decided) => outcome(decided, verdict, Boolean(ownBlock)),
      check: async ({ reason }) => {
        if (verdict !== "block" || review.scope === "link") return [];
        const preview = await ifPrompt(api.preview("POST", path, { verdict, reason }));
        return preview?.warnings.filter(({ code }) => code === "stops_links" || code === "not_counted") ?? [NO_PREVIEW];
      },
      onSubmit: ({ reason }) => api.post(path, { verdict, reason }, review.version).catch(ifStale),
    },
    h("p", effect(verdict, ownBlock?.reason)),
    staying.map((hold) => notice("warn", `${holdPhrase(hold)} stays: ${hold.reason}`)),
    field("reason", "Reason", {
      required: verdict !== "clear",
      hint: verdict === "clear" ? "The owner sees this." : "Viewers and the owner see this.",
    }),
  );
}

/** @param {Api.ReviewHoldSummary} hold */
export function holdPhrase({ blockId, scope, name, own }) {
  return `The ${blockId ? "block" : "warning"} on ${own ? `this ${scope}` : `the ${scope} ${name}`}`;
}

/** @param {Verdict} verdict @param {string | undefined} blockedFor */
function effect(verdict, blockedFor) {
  if (verdict === "block") {
    return blockedFor
      ? `It is blocked already. Your reason replaces “${blockedFor}”.`
      : "It stops within seconds, and people who tap see the reason.";
  }
  const lifted = blockedFor ? `This lifts its block, “${blockedFor}”. ` : "";
  return verdict === "clear"
    ? `${lifted}The review closes, and any warning of its own is taken down.`
    : `${lifted}People see the destination and the reason, and choose whether to go on.`;
}

/** @param {Api.Review} decided @param {Verdict} verdict @param {boolean} wasBlocked */
function outcome({ holds }, verdict, wasBlocked) {
  if (verdict === "block") return wasBlocked ? "Reason changed" : "Blocked";
  if (holds.some(({ blockId }) => blockId)) return "Decided, but still blocked";
  if (verdict === "suspicious") return "Warning put up";
  return holds.length > 0 ? "Decided, but viewers are still warned" : "Cleared";
}

/** @param {unknown} error @returns {Promise<never>} */
async function ifStale(error) {
  const { code } = problemOf(error);
  if (code !== "stale_version" && code !== "block_changed") throw error;
  await refresh();
  throw new Problem({
    status: 412,
    detail:
      "Nothing was changed: this has been decided or blocked since you opened the page. Cancel, and look at it again.",
  });
}
