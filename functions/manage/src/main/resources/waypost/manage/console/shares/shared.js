import { all, fill, h } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { formatIn, zoneName } from "../lib/zones.js";
import { reportView } from "../stats/report-view.js";
import { figures } from "../ui/layout.js";

// The script of a shared report's page. It imports nothing that knows of a key, so a reader's own is never sent.

const EVERY_SECONDS = 15;
const GIVE_UP_AFTER_MS = 30_000;

const [place] = all(document, "#figures");
const [status] = all(document, "#status");
const rates = h("section.card");
/** @type {ReturnType<typeof reportView> | undefined} */
let view;

/** @param {Api.SharedReport} report */
function draw(report) {
  const { title, clicks, uniques, bots, from, recipients, clickRate, tz } = report;
  for (const heading of all(document, "h1, title")) fill(heading, title);
  fill(all(document, "header p")[0], `Shared by ${report.brand}`);
  const asOf = formatIn(tz, { dateStyle: "medium", timeStyle: "short" }).format(new Date(report.asOf));
  fill(status, `As of ${asOf}, ${zoneName(tz)} time. This page keeps itself up to date.`);
  if (uniques === null || bots === null || from === null) {
    fill(place, h("section.card", figures([["Clicks", clicks]])));
    return;
  }
  if (!view) {
    view = reportView({ recipients: report.kind === "campaign" });
    fill(place, rates, view.element);
  }
  rates.hidden = recipients === null;
  fill(
    rates,
    figures([["Recipients", recipients], clickRate !== null && ["Click rate, all time", percent(clickRate)]]),
  );
  view.show({ ...report, uniques, bots, from }, title);
}

/** Gives the seconds to wait before asking again, or null if there is nothing more to show. */
async function refresh() {
  const answer = await fetch(location.href, {
    headers: { accept: "application/json" },
    signal: AbortSignal.timeout(GIVE_UP_AFTER_MS),
  });
  if (answer.status === 200) {
    draw(await answer.json());
  } else if (answer.status === 202) {
    fill(status, "The figures are being counted.");
  } else if (answer.status === 404 || answer.status === 410) {
    document.title = "This report is not available";
    fill(all(document, "main")[0], h("h1", document.title), h("p", (await answer.json()).detail));
    return null;
  } else {
    sayBehind();
  }
  return Number(answer.headers.get("retry-after")) || EVERY_SECONDS;
}

function sayBehind() {
  fill(status, "The figures could not be refreshed, so they may be behind. This page will try again.");
  return EVERY_SECONDS;
}

/** A hidden tab asks nothing. */
async function follow() {
  if (document.hidden) {
    document.addEventListener("visibilitychange", follow, { once: true });
    return;
  }
  const seconds = await refresh().catch(sayBehind);
  if (seconds !== null) setTimeout(follow, seconds * 1000);
}

follow();
