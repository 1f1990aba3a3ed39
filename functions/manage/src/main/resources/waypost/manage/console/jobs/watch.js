import { api } from "../lib/api.js";
import { saveSigned } from "../lib/files.js";
import { Problem, problemOf } from "../lib/problem.js";
import { pause } from "../lib/request.js";

const FIRST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 3000;

/**
 * Reads a job until it stops running, or until onNews returns false. A lost connection only delays it.
 * @param {Api.Job} job
 * @param {(news: Api.Job) => boolean} onNews
 */
export async function watchJob(job, onNews) {
  let latest = job;
  for (let wait = FIRST_PAUSE_MS; latest.state === "running"; wait = Math.min(wait * 1.3, LONGEST_PAUSE_MS)) {
    await pause(wait);
    try {
      latest = await api.get(`/jobs/${job.id}`);
    } catch (error) {
      if (!problemOf(error).isPassing) throw error;
    }
    if (onNews(latest) === false) break;
  }
  return latest;
}

/**
 * A result's address lasts an hour, so it is asked for at the moment of the download.
 * @param {Api.Job} job
 */
export async function saveResult({ id }) {
  const { resultUrl } = await api.get(`/jobs/${id}`);
  if (!resultUrl) throw new Problem({ detail: "This job’s files have been deleted." });
  saveSigned(resultUrl);
}
