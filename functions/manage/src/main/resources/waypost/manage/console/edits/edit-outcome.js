import { h } from "../lib/dom.js";
import { humanise, withoutScheme } from "../lib/words.js";
import { figures } from "../ui/layout.js";
import { table } from "../ui/lists.js";

/** @type {Column<Api.JobChange>[]} */
const CHANGE_COLUMNS = [
  ["Link", ({ subject }) => withoutScheme(subject)],
  ["Field", ({ field }) => humanise(field)],
  ["Before", ({ field, before }) => shown(field, before)],
  ["After", ({ field, after }) => shown(field, after)],
];

/**
 * An edit's counts, and for a dry run its first changes.
 * @param {Api.Job} job
 */
export function editOutcome({ dryRun, state, rows, changed, failed, changes }) {
  const rest = rows - changed - failed;
  return [
    figures([
      ["Chosen", rows],
      [dryRun ? "Would change" : "Changed", changed],
      rest > 0 && [state === "done" ? "Already so" : "Not changed", rest],
      ["Errors", failed],
    ]),
    dryRun && changes.length > 0 && [h("small", "The first changes:"), table(CHANGE_COLUMNS, changes)],
  ];
}

/** @param {string} field @param {string} value */
function shown(field, value) {
  if (value === "") return h("span.muted", "None");
  return field === "tags" ? JSON.parse(value).join(", ") : value;
}
