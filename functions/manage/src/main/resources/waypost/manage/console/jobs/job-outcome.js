import { h } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import { counted, numeral } from "../lib/words.js";
import { isAboutState, warningNotices } from "../links/warnings.js";
import { disclosure, figures, notice } from "../ui/layout.js";
import { table } from "../ui/lists.js";

/** @type {Column<Api.JobRowError>[]} */
const ERROR_COLUMNS = [
  ["Row", ({ row }) => numeral(row)],
  ["Error", ({ error }) => error],
];

/**
 * What a job that is not running has to show. An earlier job folds its row errors away.
 * @param {Api.Job} job
 * @param {boolean} fresh
 */
export function jobOutcome(job, fresh) {
  if (job.state === "waiting") return h("small", "Its file has not arrived.");
  const fromFile = job.type === "campaign" || job.type === "import";
  return [
    job.problem && notice("bad", job.problem.detail),
    // The page already says how things stand, so earlier jobs do not each repeat it.
    warningNotices(job.warnings.filter((warning) => fresh || !isAboutState(warning))),
    fromFile ? job.rows > 0 && tally(job) : job.state === "done" && h("span", counted(job.rows, "row")),
    job.sms?.nonGsmCharacters &&
      notice("warn", `These characters make each message shorter and dearer: ${job.sms.nonGsmCharacters}`),
    job.errors.length > 0 && (fresh ? rowErrors(job) : disclosure("Row errors", rowErrors(job))),
    job.readAs && h("small", `Read as ${job.readAs}`),
    job.filesDeletedAt && h("small", `Files deleted on ${formatTime(job.filesDeletedAt)}`),
  ];
}

/** @param {Api.Job} job */
function tally({ dryRun, rows, created, failed, linkLength, sms }) {
  return figures([
    ["Rows", rows],
    dryRun ? ["Ready", rows - failed] : ["Links made", created],
    ["Errors", failed],
    linkLength && ["Link length", linkLength],
    sms && ["SMS segments", sms.totalSegments, `Up to ${sms.segments} each, in ${sms.encoding}`],
  ]);
}

/** @param {Api.Job} job */
function rowErrors({ errors, failed }) {
  return [
    table(ERROR_COLUMNS, errors),
    failed > errors.length &&
      h("small", `These are the first ${errors.length}. The download has all ${numeral(failed)}.`),
  ];
}
