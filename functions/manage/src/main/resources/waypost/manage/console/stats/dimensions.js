import { capitalise } from "../lib/words.js";
import { SYSTEMS } from "../links/systems.js";

const SEGMENT = "segment:";
const COUNTRIES = new Intl.DisplayNames("en", { type: "region" });

/**
 * What clicks can be grouped and filtered by, under the API's names. A segment is `segment:NAME`.
 * @type {Record<string, { label: string, names: Record<string, string> }>}
 */
export const DIMENSIONS = {
  tag: { label: "Tag", names: { none: "No tag" } },
  folder: { label: "Folder", names: { none: "No folder" } },
  campaign: { label: "Campaign", names: { none: "No campaign" } },
  domain: { label: "Domain", names: {} },
  city: { label: "City", names: { unknown: "Unknown" } },
  country: { label: "Country", names: { unknown: "Unknown" } },
  device: { label: "Device", names: { mobile: "Mobile", tablet: "Tablet", desktop: "Desktop", other: "Other" } },
  os: { label: "System", names: Object.fromEntries(SYSTEMS) },
  browser: { label: "Browser", names: {} },
  referrer: { label: "Referrer", names: { direct: "Direct, or from an SMS" } },
  channel: { label: "Channel", names: { link: "Link taps", qr: "QR scans" } },
  utmSource: { label: "UTM source", names: { none: "No source" } },
  utmMedium: { label: "UTM medium", names: { none: "No medium" } },
  utmCampaign: { label: "UTM campaign", names: { none: "No UTM campaign" } },
  variant: { label: "Variant", names: { none: "No variant" } },
  rule: { label: "Rule", names: { none: "No rule" } },
};

/** @param {string} name */
export const segmentDimension = (name) => SEGMENT + name;

/**
 * The segment's name, or null for any other dimension.
 * @param {string} dimension
 */
export const segmentOf = (dimension) => (dimension.startsWith(SEGMENT) ? dimension.slice(SEGMENT.length) : null);

/** @param {string} dimension */
export const labelOf = (dimension) => segmentOf(dimension) ?? DIMENSIONS[dimension].label;

/**
 * What a group is called on the page.
 * @param {string} dimension
 * @param {Omit<Group, "clicks">} group
 */
export function nameOf(dimension, { key, name, rest }) {
  if (rest) return "All others";
  if (name) return name;
  const names = DIMENSIONS[dimension]?.names ?? { none: "No value" };
  if (Object.hasOwn(names, key)) return names[key];
  if (dimension === "country" && /^[A-Z]{2}$/.test(key)) return COUNTRIES.of(key) ?? key;
  if (dimension === "rule") return `Rule ${key}`;
  return dimension === "browser" ? capitalise(key) : key;
}
