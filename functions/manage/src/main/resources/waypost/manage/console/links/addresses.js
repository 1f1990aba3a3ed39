import { api, withQuery } from "../lib/api.js";
import { href } from "../lib/router.js";
import { select } from "../ui/fields.js";

/** A link's route in the API. */
export function linkPath({ domain, code }, action = "") {
  return withQuery(`/links/${encodeURIComponent(code)}${action}`, { domain });
}

/** A link's page in the console. */
export function linkHref({ domain, code }, tab) {
  return href("links", domain, code, tab);
}

/** A choice among the brand's verified domains, or nothing if it has none. */
export async function domainField(otherwise = "Shared domain") {
  const own = (await api.all("/domains")).filter(({ verified }) => verified).map(({ domain }) => [domain, domain]);
  return own.length > 0 && select("domain", "Domain", [[null, otherwise], ...own]);
}
