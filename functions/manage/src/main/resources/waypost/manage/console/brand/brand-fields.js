import { field, select, sideBySide } from "../ui/fields.js";

/**
 * What a brand may set for itself, and the operator for it.
 * @param {Partial<Api.Brand>} [brand]
 */
export function preferenceFields(brand = {}) {
  const zones = [
    ...new Set([brand.timeZone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone").map(currentName).sort()]),
  ];
  return [
    sideBySide(
      field("name", "Name", { value: brand.name, required: true }),
      select(
        "timeZone",
        "Time zone",
        zones.map((zone) => [zone, zone]),
        { value: brand.timeZone },
      ),
    ),
    field("defaultExpiryDays", "New links expire after (days)", {
      type: "number",
      min: 1,
      value: brand.defaultExpiryDays,
      placeholder: "Never",
    }),
  ];
}

/**
 * What only the operator sets.
 * @param {Partial<Api.Brand>} [brand]
 */
export function allowanceFields(brand = {}) {
  return [
    field("destinationHosts", "Links may lead to", {
      type: "list",
      value: brand.destinationHosts,
      required: true,
      hint: "shop.example is that host, *.shop.example its subdomains, and * any host.",
    }),
    field("appSchemes", "App schemes that links may open", {
      type: "list",
      value: brand.appSchemes,
      placeholder: "Such as shopapp",
    }),
    sideBySide(
      field("requestsPerMinute", "API requests a minute", {
        type: "number",
        min: 1,
        value: brand.requestsPerMinute,
        placeholder: "60000",
      }),
      field("linksPerMonth", "New links a month", {
        type: "number",
        min: 0,
        value: brand.linksPerMonth,
        placeholder: "No limit",
      }),
    ),
  ];
}

/**
 * Chromium lists some zones under names that their cities have given up.
 * @param {string} zone
 */
function currentName(zone) {
  return zone
    .replace("Calcutta", "Kolkata")
    .replace("Katmandu", "Kathmandu")
    .replace("Saigon", "Ho_Chi_Minh")
    .replace("Kiev", "Kyiv")
    .replace("Rangoon", "Yangon");
}
