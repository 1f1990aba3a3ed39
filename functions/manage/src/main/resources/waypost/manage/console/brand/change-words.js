import { formatTime } from "../lib/time.js";
import { apiWord, humanise } from "../lib/words.js";
import { eventLabel } from "./webhook-fields.js";

// A log's entries hold things as the API showed them. This puts them in the words of the screens.

/** @typedef {Record<string, string>} Names what the entry's ids stand for */

const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** @type {Record<string, string>} */
const ACTIONS = {
  "campaign.searched": "Recipient looked up",
  "domain.registered": "Domain added",
  "domain.released": "Domain given up",
  "job.downloaded": "File downloaded",
  "job.files_deleted": "Job’s files deleted",
  "member.edited": "Member’s access changed",
  "member.joined": "Member’s first sign-in",
  "replay.created": "Log file replayed",
  "review.appealed": "Appeal sent",
  "review.appeal_ended": "Appeal ended",
  "review.hold_lifted": "Review updated after a block was lifted",
  "review.reported": "Link reported",
  "share.created": "Report shared",
  "share.ended": "Shared report ended",
  "webhook.created": "Webhook added",
  "webhook.rotated": "Webhook’s secret rotated",
};

/** @type {Partial<Record<string, string>> & Partial<Record<Routes.FieldName, string>>} */
const LABELS = {
  app: "Apps",
  appSchemes: "App schemes that links may open",
  appleAppSiteAssociation: "apple-app-site-association",
  assetLinks: "assetlinks.json",
  campaignId: "Campaign",
  campaignIds: "Campaigns",
  certificateExpiresAt: "Certificate expires",
  createdBy: "Made by",
  defaultExpiryDays: "New links expire after (days)",
  destinationHosts: "Links may lead to",
  endedAt: "Ended",
  expiresAt: "Expires",
  fallback: "Once expired, leads to",
  formerUrls: "Earlier addresses",
  filesDeletedAt: "Files deleted",
  finishedAt: "Finished",
  forwardQuery: "Pass a tap’s query parameters on",
  followsId: "Reminder of",
  hasPassword: "Password",
  imageUrl: "Image",
  inherited: "Taken from its campaign",
  ios: "iOS",
  keyId: "By",
  linksPerMonth: "New links a month",
  maxClicks: "Expires after this many clicks",
  os: "Systems",
  personal: "Follows its campaign",
  previousSecretExpiresAt: "The old secret works until",
  redirectStatus: "Status",
  requestsPerMinute: "API requests a minute",
  robotsTxt: "robots.txt",
  rootRedirect: "The bare domain leads to",
  scopes: "Works with",
  sendAt: "Sends",
  sender: "SMS sender header",
  shortUrl: "Short link",
  storeUrl: "App Store",
  suspension: "Suspended because",
  unknownRedirect: "Unknown codes lead to",
  url: "Address",
  utm: "UTM",
  verdict: "Decision",
  verifiedAt: "Verified on",
};

/** Fields that hold one of the API's own words. Any other text is a user's, and stays as it is. */
const WORD_FIELDS = new Set("category os role scope scopes stage state type verdict verifiedBy".split(" "));
const ID_FIELDS = new Set(["brandId", "campaignId", "campaignIds", "createdBy", "followsId", "keyId"]);
const FILE_FIELDS = new Set(["appleAppSiteAssociation", "assetLinks"]);

/** @type {Partial<Record<string, string>>} */
const ACTORS = { operator: "the operator", public: "a visitor", screening: "screening", system: "Waypost" };

/** @param {string} action */
export const actionInWords = (action) =>
  ACTIONS[action] ?? humanise(action).replace("deactivated", "stopped").replace("reactivated", "restarted");

/** @param {{ keyId?: string | null, keyName?: string | null }} entry */
export const actorInWords = ({ keyId, keyName }) => keyName ?? (keyId ? (ACTORS[keyId] ?? "a key") : "a job");

/** @param {string} field */
export const labelOf = (field) => LABELS[field] ?? humanise(field);

/**
 * @param {string} field
 * @param {unknown} value
 * @param {Names} names
 * @returns {string}
 */
export function valueInWords(field, value, names) {
  // A grant that names no scopes or folders has them all.
  if (value === null && (field === "scopes" || field === "folders")) return "all";
  if (isBlank(value)) return "none";
  if (FILE_FIELDS.has(field)) return JSON.stringify(value);
  if (Array.isArray(value)) {
    return value.map((item) => valueInWords(field, item, names)).join(typeof value[0] === "object" ? "\n" : ", ");
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return textInWords(field, String(value), names);
  // A link's values and metadata go by the user's own names.
  return Object.entries(value ?? {})
    .filter(([, inner]) => !isBlank(inner))
    .map(([name, inner]) =>
      field === "values" || field === "metadata"
        ? `${name}: ${inner}`
        : `${labelOf(name)}: ${valueInWords(name, inner, names)}`,
    )
    .join("; ");
}

/** @param {unknown} value */
export function isBlank(value) {
  if (typeof value === "object") return value === null || Object.keys(value).length === 0;
  return value === undefined || value === "";
}

/** @param {string} field @param {string} text @param {Names} names */
function textInWords(field, text, names) {
  if (ID_FIELDS.has(field)) return names[text] ?? ACTORS[text] ?? text;
  if (WORD_FIELDS.has(field)) return apiWord(text);
  if (field === "events") return eventLabel(text);
  return TIME.test(text) && Date.parse(text) ? formatTime(text) : text;
}
