import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go, href } from "../lib/places.js";
import { pause } from "../lib/request.js";
import { refresh } from "../lib/router.js";
import { moment } from "../lib/time.js";
import { counted } from "../lib/words.js";
import { button, iconButton } from "../ui/buttons.js";
import { confirmDialog, formDialog, revealing } from "../ui/dialogs.js";
import { badge, header, notice, twoLines } from "../ui/layout.js";
import { pagedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { graceField } from "./keys.js";
import { webhookFields } from "./webhook-fields.js";

const FIRST_ATTEMPT_MS = 1500;

export default async function webhookPage({ id }) {
  const path = `/webhooks/${encodeURIComponent(id)}`;
  const webhook = await api.get(path);
  const edit = () =>
    formDialog(
      "Edit webhook",
      {
        submit: "Save changes",
        done: "Webhook saved",
        onSubmit: (_, changes) => api.patch(path, changes, webhook.version),
      },
      webhookFields(webhook),
    );
  const rotate = () =>
    formDialog(
      "Rotate the secret",
      {
        submit: "Rotate secret",
        onSubmit: (values) => api.post(`${path}/rotate`, values),
        after: revealing("signing secret", "secret"),
      },
      graceField("secret"),
    );
  const remove = () =>
    confirmDialog("Delete this webhook?", "Nothing more is sent to it.", {
      submit: "Delete webhook",
      done: "Webhook deleted",
      onSubmit: () => api.delete(path),
      after: () => go(href("webhooks")),
    });
  const columns = [
    [
      "Event",
      ({ type, id: messageId, clicks }) => twoLines(clicks ? `${type}: ${counted(clicks, "click")}` : type, messageId),
    ],
    ["When", ({ createdAt }) => moment(createdAt)],
    ["State", ({ state }) => badge(state)],
    ["Last attempt", lastAttempt],
    ["", (delivery) => button("Send again", () => sendNow(`${path}/deliveries/${delivery.id}/retry`))],
  ];
  return [
    header(webhook.description ?? "Webhook", {
      back: ["Webhooks", href("webhooks")],
      beside: webhookBadge(webhook),
      lede: webhook.url,
      actions: [
        button("Send a test", () => sendNow(`${path}/ping`)),
        button("Edit", edit),
        button("Rotate", rotate),
        button("Delete", remove, { look: "danger" }),
      ],
    }),
    webhook.enabled && webhook.setAside && setAsideNotice(webhook.setAside),
    h("div.spread", h("h2", "Deliveries"), iconButton("refresh", "Refresh", refresh)),
    pagedTable(`${path}/deliveries`, {
      columns,
      none: empty("webhooks", "Nothing sent yet", "Send a test to see how your receiver answers."),
    }),
  ];
}

export function webhookBadge({ enabled, setAside }) {
  if (!enabled) return badge("disabled");
  return badge(setAside ? "set_aside" : "enabled");
}

function setAsideNotice({ reason, since, until }) {
  return notice("warn", [
    reason === "timeout" ? "Your receiver timed out" : "Your receiver asked for time",
    ", so its deliveries are waiting. Set aside: ",
    moment(since),
    ". Earliest next try: ",
    moment(until),
    ". Send a test to try it now.",
  ]);
}

/** The API only queues a message, so this gives it a moment to go before reading the log. */
async function sendNow(path) {
  await api.post(path);
  toast("Queued");
  await pause(FIRST_ATTEMPT_MS);
  await refresh();
}

function lastAttempt({ attempts, nextAttemptAt }) {
  const last = attempts.at(-1);
  if (!last) return "None yet";
  const next = nextAttemptAt && [", next ", moment(nextAttemptAt)];
  return [
    twoLines(last.error ?? `${last.status} in ${last.durationMs} ms`, [counted(attempts.length, "attempt"), next]),
    last.response && h("code", last.response),
  ];
}
