import { checkbox, checkboxes, field } from "../ui/fields.js";

/** @type {Choice<Api.Delivery["type"]>[]} */
export const WEBHOOK_EVENTS = [
  ["clicks.batch", "Clicks, in batches"],
  ["job.finished", "A job finishes"],
  ["link.blocked", "A link is blocked"],
  ["link.suspected", "A link is suspected"],
  ["campaign.blocked", "A campaign is blocked"],
  ["campaign.suspected", "A campaign is suspected"],
  ["brand.blocked", "The brand is blocked"],
];

/** @param {string} type */
export const eventLabel = (type) =>
  type === "ping" ? "A test" : (WEBHOOK_EVENTS.find(([one]) => one === type)?.[1] ?? type);

/** @param {Partial<Api.Webhook>} [webhook] */
export function webhookFields(webhook = { enabled: true }) {
  return [
    field("url", "Address", {
      type: "url",
      value: webhook.url,
      required: true,
      placeholder: "https://shop.example/hooks/waypost",
    }),
    field("description", "Description", { value: webhook.description }),
    checkboxes("events", "Events (all, if none is chosen)", WEBHOOK_EVENTS, webhook.events),
    checkbox("enabled", "Enabled", webhook.enabled),
  ];
}
