import { api, withQuery } from "../lib/api.js";
import { href } from "../lib/places.js";
import { select } from "../ui/fields.js";

/**
 * A link's route in the API.
 * @template {string} [Action=""]
 * @param {Pick<Api.Link, "domain" | "code">} link
 * @param {Action} [action]
 */
export function linkPath({ domain, code }, action) {
  // The gateway decodes a path before routing, so a slash is escaped twice.
  const segment = encodeURIComponent(code.replaceAll("/", "%2F"));
  const path = /** @type {`/links/${string}${Action}`} */ (`/links/${segment}${action ?? ""}`);
  return withQuery(path, { domain });
}

/**
 * A link's page in the console.
 * @param {Pick<Api.Link, "domain" | "code">} link
 * @param {string} [tab]
 */
export function linkHref({ domain, code }, tab) {
  return href("links", domain, code, tab);
}

/** A choice among the brand's verified domains, or nothing if it has none. */
export async function domainField(otherwise = "Shared domain") {
  const verified = (await api.all("/domains")).filter((domain) => domain.verified);
  /** @type {Choice[]} */
  const own = verified.map(({ domain }) => [domain, domain]);
  return own.length > 0 && select("domain", "Domain", [[null, otherwise], ...own]);
}
