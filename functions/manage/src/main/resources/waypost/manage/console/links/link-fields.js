import { field } from "../ui/fields.js";

export function tagsField(value) {
  return field("tags", "Tags", { type: "list", value, placeholder: "Separated by commas" });
}

export function passwordField(label) {
  return field("password", label, { type: "password", autocomplete: "new-password" });
}

export function senderField(value) {
  return field("sender", "SMS sender header", {
    value,
    hint: "Makes the path /SENDER/code, as India’s operators require.",
  });
}

export const SYSTEMS = [
  ["android", "Android"],
  ["ios", "iOS"],
  ["windows", "Windows"],
  ["macos", "macOS"],
  ["linux", "Linux"],
  ["other", "Other"],
];
