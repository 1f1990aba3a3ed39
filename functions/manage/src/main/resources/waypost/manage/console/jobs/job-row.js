import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { session } from "../lib/session.js";
import { moment } from "../lib/time.js";
import { counted, numeral } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { confirmDialog } from "../ui/dialogs.js";
import { badge, notice } from "../ui/layout.js";
import { jobOutcome } from "./job-outcome.js";
import { saveResult, watchJob } from "./watch.js";

const KINDS = {
  campaign: "List",
  import: "Import",
  links: "Links",
  clicks: "Clicks",
  tapped: "Who tapped",
  untapped: "Who did not tap",
};
const STAGES = { reading: "Reading", working: "Working", cancelling: "Cancelling", finishing: "Writing the result" };

/**
 * A job that keeps itself up to date. While the file is still at hand, `goAhead` runs a dry run's file for real.
 * @param {Api.Job} first
 * @param {{ fileName?: string, goAhead?: () => unknown }} [upload]
 */
export function jobRow(first, { fileName, goAhead } = {}) {
  const row = h("li.stack.job", { tabindex: -1 });
  const bar = h("progress", { "aria-label": "Rows done" });
  const stage = h("small");
  /** @type {Api.Job["state"] | null} */
  let shownState = null;

  /** @param {Api.Job} job */
  const show = (job) => {
    if (job.rows > 0) bar.value = job.processed / job.rows;
    fill(
      stage,
      job.stage && STAGES[job.stage],
      job.rows > 0 && `: ${numeral(job.processed)} of ${counted(job.rows, "row")}`,
    );
    // Only a new state redraws the buttons, which would lose their focus.
    if (job.state === shownState) return;
    shownState = job.state;
    const title = h(
      "div.row",
      h("strong", fileName ?? KINDS[job.type]),
      job.dryRun && badge("check", "Dry run"),
      badge(job.state),
      h("small", moment(job.createdAt)),
    );
    const outcome = job.state === "running" ? [bar, stage] : jobOutcome(job, Boolean(fileName));
    fill(
      row,
      h("div.spread", title, session.may("editor") && h("div.row", actions(job, follow))),
      outcome,
      goAhead && offer(job, goAhead, row),
    );
  };
  /** @param {Api.Job} job */
  const follow = (job) => {
    shownState = null;
    show(job);
    /** @param {Api.Job} news */
    const onNews = (news) => {
      show(news);
      return row.isConnected;
    };
    watchJob(job, onNews).catch((error) => row.append(notice("bad", messageOf(error))));
  };
  follow(first);
  if (fileName) row.ariaLive = "polite";
  return row;
}

/** @param {Api.Job} job @param {(job: Api.Job) => void} follow */
function actions(job, follow) {
  /** @param {string} label @param {"resume" | "cancel"} verb */
  const act = (label, verb) => button(label, async () => follow(await api.post(`/jobs/${job.id}/${verb}`)));
  const deleteFiles = () =>
    confirmDialog(
      "Delete this job’s files?",
      "The upload and the result go, and with them the list of who got which link. The links stay.",
      {
        submit: "Delete files",
        done: "Files deleted",
        onSubmit: () => api.delete(`/jobs/${job.id}/files`),
      },
    );
  return [
    job.resumable && act("Resume", "resume"),
    (job.resumable || job.state === "running" || job.state === "waiting") && act("Cancel", "cancel"),
    job.resultUrl && [
      button(job.dryRun ? "Download the check" : "Download result", () => saveResult(job), {
        symbol: "download",
        look: job.created > 0 && !job.dryRun && "primary",
      }),
      button("Delete files", deleteFiles, { look: "quiet" }),
    ],
  ];
}

/** @param {Api.Job} job @param {() => unknown} goAhead @param {HTMLElement} row */
function offer(job, goAhead, row) {
  const good = job.rows - job.failed;
  if (job.state !== "done" || good === 0) return null;
  const accept = () => {
    row.parentElement?.setAttribute("tabindex", "-1");
    row.parentElement?.focus({ preventScroll: true });
    row.remove();
    return goAhead();
  };
  const advice =
    job.failed > 0
      ? "Rows with an error get no link. To include them, fix the file and drop it again."
      : job.warnings.length > 0
        ? "No row has an error, but read the warnings above first."
        : "Every row is good.";
  return h(
    "div.row",
    button(`Make ${counted(good, "link")}`, accept, { look: "primary pointing" }),
    h("span.muted", advice),
  );
}
