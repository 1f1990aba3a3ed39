import { api, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment } from "../lib/time.js";
import { button } from "../ui/buttons.js";
import { confirmDialog, formDialog } from "../ui/dialogs.js";
import { checkbox } from "../ui/fields.js";
import { badge, header, twoLines } from "../ui/layout.js";
import { pagedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { brandLink } from "./brand-link.js";

const COLUMNS = [
  [
    "Domain",
    ({ domain, verifiedBy }) =>
      twoLines(domain, verifiedBy && `Verified by ${verifiedBy === "dns" ? "DNS" : "the operator"}`),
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
    pagedTable("/admin/domains", {
      columns: COLUMNS,
      none: empty("domains", "No domains yet", "Those that brands add appear here."),
    }),
  ];
}

function verify({ domain, brandId }) {
  formDialog(
    `Verify ${domain}`,
    {
      submit: "Verify",
      done: "Domain verified",
      onSubmit: (values) => api.post(`/admin/domains/${domain}/verify`, { brandId, ...values }),
    },
    h("p", "You vouch that this brand owns the name, without the DNS record."),
    checkbox("takeOver", "If another brand holds it, take it and stop that brand’s links on it"),
  );
}

function remove({ domain, brandId }) {
  confirmDialog(`Remove ${domain}?`, "The brand’s links on it stop.", {
    submit: "Remove domain",
    done: "Domain removed",
    onSubmit: () => api.delete(withQuery(`/admin/domains/${domain}`, { brandId })),
  });
}
