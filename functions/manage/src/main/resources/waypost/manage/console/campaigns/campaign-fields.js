import { field, sideBySide } from "../ui/fields.js";

/**
 * What can be said of a campaign both at first and later.
 * @param {Partial<Api.Campaign>} [campaign]
 */
export function campaignFields(campaign = {}) {
  return [
    field("name", "Name", { value: campaign.name, required: true }),
    field("destination", "Destination", {
      type: "url",
      value: campaign.destination,
      required: true,
      placeholder: "https://shop.example/sale?c={customer_id}",
      hint: "A name in braces is filled from that column of your spreadsheet.",
    }),
    sideBySide(
      field("sendAt", "Sends", { type: "time", value: campaign.sendAt, hint: "Lets Waypost prepare for the rush." }),
      field("expiresAt", "Expires", {
        type: "time",
        value: campaign.expiresAt,
        hint: campaign.id
          ? "Never, if empty. One that is 90 days after the send moves with it."
          : "90 days after the send, if empty.",
      }),
    ),
  ];
}
