import { api, route } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/problem.js";
import { pause } from "../lib/request.js";
import { addDays, moment, today } from "../lib/time.js";
import { counted, numeral } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { badge, figures, header, notice } from "../ui/layout.js";
import { pagedList } from "../ui/lists.js";
import { empty } from "../ui/states.js";

const POLL_MS = 2000;

export default function daysPage() {
  return [
    header("Reconciliation", {
      lede: "Each UTC day is closed by checking its two edge logs against each other, and against the live counts.",
    }),
    pagedList("/admin/days", {
      item: dayRow,
      none: empty("days", "No days yet", "A day appears here with its first tap."),
    }),
  ];
}

/** @typedef {(label: string, verb: "close" | "recount") => Content} Act */

/**
 * Follows a close while one is under way.
 * @param {Api.Day} first
 */
function dayRow(first) {
  const path = route(`/admin/days/${first.day}`);
  const row = h("li.stack");
  /** @param {Api.Day} start */
  const follow = async (start) => {
    let day = start;
    fill(row, describe(day, act));
    while (day.state === "queued" || day.state === "closing") {
      await pause(POLL_MS);
      if (!row.isConnected) return;
      day = await api.get(path);
      fill(row, describe(day, act));
    }
  };
  /** @type {Act} */
  const act = (label, verb) => button(label, async () => follow(await api.post(`${path}/${verb}`)));
  follow(first).catch((error) => row.append(notice("bad", messageOf(error))));
  return row;
}

/** @param {Api.Day} day @param {Act} act */
function describe({ day, state, dueAt, closedAt, revision, newLines, failure: reason, report }, act) {
  const ended = addDays(day, 1) <= today();
  const timing = closedAt
    ? ["Closed ", moment(closedAt), `, revision ${revision}`]
    : ["Closes by itself ", moment(dueAt)];
  return [
    h(
      "div.spread",
      h("div.row", h("h2", day), badge(state), h("small", timing)),
      h(
        "div.row",
        ended && (state === "open" || (state === "closed" && newLines)) && act("Close now", "close"),
        state === "closed" && act("Recount", "recount"),
      ),
    ),
    reason && notice("bad", `The close failed, and will be tried again: ${reason}`),
    state === "closed" && newLines && notice("warn", "Log lines have arrived since this close."),
    report && reconciliation(report),
  ];
}

/** @param {NonNullable<Api.Day["report"]>} report */
function reconciliation(report) {
  return figures([
    ["Clicks at the close", report.clicks, `${numeral(report.liveClicks)} counted live`],
    ["Drift", `${numeral(report.driftPercent)}%`, "Live against closed"],
    ["Bots", report.bots, `${numeral(report.botsByTiming)} by their timing`],
    [
      "In one log only",
      `${numeral(report.lostPercent)}%`,
      `${numeral(report.missingFromStandard)} real-time, ${numeral(report.missingFromRealtime)} standard`,
    ],
    ["Repeated lines", report.repeatedLines, `Of ${counted(report.requests, "request")}`],
  ]);
}
