import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { refresh } from "../lib/router.js";
import { moment } from "../lib/time.js";
import { counted } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { select } from "../ui/fields.js";
import { filters } from "../ui/form.js";
import { badge, twoLines } from "../ui/layout.js";
import { pagedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { report, toast } from "../ui/toast.js";
import { eventLabel } from "./webhook-fields.js";

const POLL_MS = 1000;
/** A receiver has 15 s to answer. */
const MAX_POLLS = 20;

/** @type {Choice[]} */
const STATES = [
  [null, "Any state"],
  ["failed", "Failed"],
  ["pending", "Pending: waiting, or to be tried again"],
  ["delivered", "Delivered"],
];

/** @param {Api.Webhook} webhook @param {string} [chosen] a state */
export function deliveryLog(webhook, chosen) {
  const list = h("div");
  /** @param {Api.Delivery} delivery */
  const retry = async ({ id }) =>
    followDelivery(webhook, await api.post(`/webhooks/${webhook.id}/deliveries/${id}/retry`), list);
  /** @type {Column<Api.Delivery>[]} */
  const columns = [
    ["Event", ({ type, id, clicks }) => twoLines(clicks ? counted(clicks, "click") : eventLabel(type), id)],
    ["When", ({ createdAt }) => moment(createdAt)],
    ["State", ({ state }) => badge(state)],
    ["Last attempt", lastAttempt],
    ["", (delivery) => button("Send again", () => retry(delivery))],
  ];
  /** @param {Values} query */
  const show = ({ state }) => {
    const none = state
      ? empty("search", `No ${state} deliveries`, "The log keeps 30 days.")
      : empty("webhooks", "Nothing sent yet", "Send a test to see how your receiver answers.");
    fill(list, pagedTable(`/webhooks/${webhook.id}/deliveries`, { query: { state }, columns, none }));
  };
  return h("div.stack", filters(show, select("state", "State", STATES, { value: chosen, quiet: true })), list);
}

/**
 * The API only queues a message. This waits for its attempt, says how that went, and draws the page again.
 * @param {Api.Webhook} webhook
 * @param {Api.Delivery} queued
 * @param {Element} shownIn
 */
export async function followDelivery(webhook, queued, shownIn) {
  if (queued.warnings?.some(({ code }) => code === "delivery_waits")) {
    report(undefined, queued);
    return refresh();
  }
  toast("Sending…");
  let latest = queued;
  let polls = 0;
  // The answer to a repeated test may hold its attempt already.
  const isTried = () => latest.state !== "pending" || latest.attempts?.at(-1)?.at !== queued.attempts?.at(-1)?.at;
  await poll(shownIn, POLL_MS, async () => {
    latest = await api.get(`/webhooks/${webhook.id}/deliveries/${queued.id}`);
    return !isTried() && ++polls < MAX_POLLS;
  });
  if (!shownIn.isConnected) return;
  const error = latest.attempts?.at(-1)?.error;
  if (!isTried()) toast("It has not been sent yet. Refresh the log in a moment.", "warn");
  else if (error) toast(`Not delivered. ${error}`, "bad");
  else report("Delivered", queued);
  await refresh();
}

/** @param {Api.Delivery} delivery */
function lastAttempt({ attempts = [], nextAttemptAt }) {
  const last = attempts.at(-1);
  if (!last) return "None yet";
  const next = nextAttemptAt && [", next ", moment(nextAttemptAt)];
  return [
    twoLines(last.error ?? `${last.status} in ${last.durationMs} ms`, [counted(attempts.length, "attempt"), next]),
    last.response && h("code", last.response),
  ];
}
