import { api, route, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment } from "../lib/time.js";
import { button } from "../ui/buttons.js";
import { confirmDialog, formDialog } from "../ui/dialogs.js";
import { badge, header, twoLines } from "../ui/layout.js";
import { searchedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { brandLink } from "./brand-link.js";

/** @type {Column<Api.Domain>[]} */
const COLUMNS = [
  [
    "Domain",
    ({ domain, verifiedBy, lookup }) =>
      twoLines(domain, verifiedBy ? `Verified by ${verifiedBy === "dns" ? "DNS" : "the operator"}` : lookup?.detail),
  ],
  ["Brand", ({ brandId }) => brandLink(brandId)],
  ["State", ({ state }) => badge(state)],
  ["Certificate expires", ({ certificateExpiresAt }) => (certificateExpiresAt ? moment(certificateExpiresAt) : "None")],
  [
    "",
    (claim) =>
      h(
        "div.row",
        !claim.verified && button("Verify", () => verify(claim)),
        button("Remove", () => remove(claim), { look: "danger" }),
      ),
  ],
];

export default function domainsPage() {
  return [
    header("Domains", { lede: "Every brand’s own names." }),
    searchedTable("/admin/domains", {
      label: "Search by domain or brand",
      columns: COLUMNS,
      none: empty("domains", "No domains yet", "Those that brands add appear here."),
    }),
  ];
}

/** @param {Api.Domain} claim */
async function verify({ domain, brandId }) {
  const loss = await api.get(`/admin/domains/${domain}/removal`);
  const holder = loss.brandId !== brandId && loss.brandId;
  const takeOver = Boolean(holder);
  formDialog(
    `Verify ${domain}`,
    {
      submit: takeOver ? "Take it over" : "Verify",
      look: takeOver ? "danger" : "primary",
      done: "Domain verified",
      onSubmit: () => api.post(`/admin/domains/${domain}/verify`, { brandId, takeOver }),
    },
    h("p", "You vouch that ", brandLink(brandId), " owns the name, without the DNS record."),
    holder && h("p", brandLink(holder), " holds it now, and loses it. ", linksLost(loss)),
  );
}

/** @param {Api.Domain} claim */
async function remove({ domain, brandId }) {
  const loss = await api.get(`/admin/domains/${domain}/removal`);
  const consequence = loss.brandId === brandId ? linksLost(loss) : "This brand does not hold it, so no link stops.";
  confirmDialog(`Remove ${domain}?`, consequence, {
    submit: "Remove domain",
    done: "Domain removed",
    onSubmit: () => api.delete(withQuery(route(`/admin/domains/${domain}`), { brandId })),
  });
}

/** @param {Api.DomainRemoval} loss */
function linksLost({ warnings }) {
  return warnings?.[0]?.detail ?? "No link is on it.";
}
