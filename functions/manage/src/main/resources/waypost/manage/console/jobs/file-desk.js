import { api, randomKey } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { uploadFile } from "../lib/files.js";
import { messageOf, Problem, problemOf } from "../lib/problem.js";
import { session } from "../lib/session.js";
import { button } from "../ui/buttons.js";
import { field, sideBySide, valuesIn } from "../ui/fields.js";
import { disclosure } from "../ui/layout.js";
import { pagedList } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { dropzone } from "./dropzone.js";
import { jobRow } from "./job-row.js";

/** @typedef {"/imports" | `/campaigns/${string}/jobs`} JobsPath */

const MAX_BYTES = 4 * 1024 ** 3;

/**
 * Takes a file through a dry run and then the real one, above the earlier jobs. `path` both creates and lists them.
 * @param {JobsPath} path
 * @param {{ invitation: string, advice?: Content, options: Content }} parts
 */
export function fileDesk(path, { invitation, advice, options }) {
  const current = h("ul.rows");
  const earlier = pagedList(path, {
    item: (job) => jobRow(job),
    none: !session.may("editor") && empty("upload", "No files yet", "A key with the editor role can upload one."),
  });
  if (!session.may("editor")) return earlier;

  const settings = disclosure(
    "Options",
    options,
    sideBySide(
      field("sheet", "Sheet", { hint: "If a workbook has rows on several." }),
      field("encoding", "Encoding", { hint: "If it is not UTF-8, UTF-16 or Windows-1252." }),
    ),
  );
  /** @param {File} file */
  const check = (file) => submitFile(path, file, { ...valuesIn(settings), dryRun: true }, current);
  return [h("div.stack", dropzone(invitation, advice, check), settings), current, earlier];
}

/**
 * Shows the upload at the top of `list`, and then the job in its place. It replaces the dry run `checkId`, if any.
 * @param {JobsPath} path
 * @param {File} file
 * @param {Values} request
 * @param {HTMLElement} list
 * @param {string} [checkId]
 * @param {string} [key] the idempotency key, by which another try goes on with the same job
 * @returns {Promise<void>}
 */
async function submitFile(path, file, request, list, checkId, key = randomKey()) {
  const bar = h("progress", { "aria-label": "Uploaded" });
  const cancel = new AbortController();
  const title = h("strong", file.name);
  const row = h(
    "li.stack",
    h(
      "div.spread",
      title,
      button("Cancel", () => cancel.abort()),
    ),
    bar,
    h("small", "Uploading. Keep this tab open."),
  );
  /** @param {Event} event */
  const holdTab = (event) => event.preventDefault();
  list.prepend(row);
  addEventListener("beforeunload", holdTab);
  try {
    if (file.size > MAX_BYTES) throw new Problem({ detail: "A file holds at most 4 GB. Gzip it, or split it." });
    // The dry run's row is gone, so nobody would know to delete its copy of the list.
    if (checkId) await api.delete(`/jobs/${checkId}/files`);
    let job = await api.create(path, request, key);
    const { id, uploadUrl } = job;
    // With no address, an earlier try has started it.
    if (uploadUrl) {
      await uploadFile(uploadUrl, file, (share) => bar.setAttribute("value", String(share)), cancel.signal);
      job = await api.post(`/jobs/${id}/start`);
    }
    const goAhead = request.dryRun && (() => submitFile(path, file, { ...request, dryRun: false }, list, id));
    row.replaceWith(jobRow(job, { fileName: file.name, goAhead }));
  } catch (error) {
    const again = () => {
      row.remove();
      return submitFile(path, file, request, list, checkId, key);
    };
    const problem = problemOf(error);
    const retry = problem.isPassing && file.size <= MAX_BYTES && button("Try again", again);
    fill(row, title, h("div.notice.bad", { role: "alert" }, h("span", messageOf(problem)), retry));
  } finally {
    removeEventListener("beforeunload", holdTab);
  }
}
