import { editOutcome } from "../edits/edit-outcome.js";
import { h } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import { counted, numeral } from "../lib/words.js";
import { isAboutState, warningNotices } from "../links/warnings.js";
import { disclosure, figures, notice } from "../ui/layout.js";
import { table } from "../ui/lists.js";
import { isUndecided } from "./dry-run.js";
import { jobReading } from "./job-reading.js";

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
  if (job.state === "waiting")
    return h(
      "small",
      job.uploaded
        ? "Its file has arrived, but it was not started."
        : "Its file has not arrived. If the upload was broken off, discard this and drop the file again.",
    );
  if (job.runId) return h("small", "This check has been run for real, as a job of its own in this list.");
  const makesLinks = job.type === "campaign" || job.type === "import" || job.type === "reminder";
  const isExport = !makesLinks && job.type !== "edit";
  return [
    job.problem && notice("bad", job.problem.detail),
    // The page already says how things stand, so earlier jobs do not each repeat it.
    warningNotices(job.warnings.filter((warning) => fresh || !isAboutState(warning))),
    job.rows > 0 && job.type === "edit" && editOutcome(job),
    makesLinks ? job.rows > 0 && tally(job) : isExport && job.state === "done" && h("span", counted(job.rows, "row")),
    job.sms?.nonGsmCharacters &&
      notice("warn", `These characters make each message shorter and dearer: ${job.sms.nonGsmCharacters}`),
    job.errors.length > 0 && (fresh ? rowErrors(job) : disclosure("Row errors", rowErrors(job))),
    jobReading(job, isUndecided(job)),
    job.filesDeletedAt && h("small", `Files deleted on ${formatTime(job.filesDeletedAt)}`),
  ];
}

/** @param {Api.Job} job */
function tally({ dryRun, rows, created, reused, failed, linkLength, sms }) {
  return figures([
    ["Rows", rows],
    dryRun ? ["Ready", rows - failed] : ["Links made", created],
    reused > 0 && ["Had a link already", reused],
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
