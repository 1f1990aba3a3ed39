import { field } from "../ui/fields.js";
import { suggesting } from "./suggestions.js";

/** @param {string[]} [value] */
export function tagsField(value) {
  return suggesting("/tags", field("tags", "Tags", { type: "list", value, placeholder: "Separated by commas" }), {
    list: true,
  });
}

/** @param {{ folder?: string | null }} [owner] a link or a campaign */
export function folderField({ folder } = {}) {
  return suggesting("/folders", field("folder", "Folder", { value: folder }));
}

/** @param {string | null} [value] */
export function externalIdField(value) {
  return field("externalId", "External id", { value, hint: "Your own id for this link. No other link may have it." });
}

/** @param {Record<string, string>} [metadata] */
export function metadataField(metadata = {}) {
  return field("metadata", "Metadata", {
    type: "json",
    value: Object.keys(metadata).length > 0 ? metadata : null,
    placeholder: '{"orderId": "1042"}',
    hint: "Names and texts for your own systems, as JSON. They come with the link’s events, and viewers never see them.",
  });
}

/** @param {string} label */
export function passwordField(label) {
  return field("password", label, { type: "password", autocomplete: "new-password" });
}

/** @param {string | null} [value] */
export function senderField(value) {
  return field("sender", "SMS sender header", {
    value,
    hint: "Makes the path /SENDER/code, as India’s operators require.",
  });
}
