import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { session } from "../lib/session.js";
import { moment } from "../lib/time.js";
import { button, newButton } from "../ui/buttons.js";
import { confirmDialog, formDialog } from "../ui/dialogs.js";
import { field } from "../ui/fields.js";
import { badge, copyable, disclosure, facts, header } from "../ui/layout.js";
import { pagedList, table } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { toast } from "../ui/toast.js";

const RECORD_COLUMNS = [
  ["Type", ({ type }) => type],
  ["Name", ({ type, name }) => copyable(name, `the ${type} name`)],
  ["Value", ({ type, value }) => copyable(value, `the ${type} value`)],
];

export default function domainsPage() {
  return [
    header("Domains", {
      lede: "Short links on a name of your own.",
      actions: session.may("admin") && newButton("Add a domain", register),
    }),
    pagedList("/domains", {
      item: domainRow,
      none: empty(
        "domains",
        "No domains yet",
        "People trust go.yourshop.example more than a shared name. Adding one takes a DNS record or two.",
      ),
    }),
  ];
}

function domainRow(domain) {
  const path = `/domains/${domain.domain}`;
  const check = async () => {
    await api.post(`${path}/check`);
    toast("It will be checked within a minute");
    await refresh();
  };
  const release = () =>
    confirmDialog(`Give up ${domain.domain}?`, "Every link on it stops, printed ones too.", {
      submit: "Give it up",
      done: "Domain released",
      onSubmit: () => api.delete(path),
    });
  const actions = [
    button("Check now", check),
    button("Edit", () => edit(domain, path)),
    button("Give up", release, { look: "danger" }),
  ];
  return h(
    "li.stack",
    h(
      "div.spread",
      h("div.row", h("h2", domain.domain), badge(domain.state)),
      session.may("admin") && h("div.row", actions),
    ),
    // The API's advice names its own field for the records.
    h("p", h("strong", "Next: "), domain.nextStep.replace("in dnsRecords", "below")),
    table(RECORD_COLUMNS, domain.dnsRecords),
    facts([
      ["Last checked", domain.checkedAt && moment(domain.checkedAt)],
      ["Certificate expires", domain.certificateExpiresAt && moment(domain.certificateExpiresAt)],
      ["The bare domain leads to", domain.rootRedirect],
      ["Unknown codes lead to", domain.unknownRedirect],
    ]),
  );
}

function register() {
  formDialog(
    "Add a domain",
    { submit: "Add domain", onSubmit: (values) => api.post("/domains", values) },
    field("domain", "Domain", {
      required: true,
      inputmode: "url",
      placeholder: "go.shop.example",
      hint: "You then get the DNS records to add.",
    }),
  );
}

function edit(domain, path) {
  formDialog(
    domain.domain,
    {
      submit: "Save changes",
      done: "Domain saved",
      onSubmit: (_, changes) => api.patch(path, changes, domain.version),
    },
    field("rootRedirect", "The bare domain leads to", { type: "url", value: domain.rootRedirect }),
    field("unknownRedirect", "Unknown codes lead to", { type: "url", value: domain.unknownRedirect }),
    disclosure(
      "Files for crawlers and apps",
      field("robotsTxt", "robots.txt", { type: "lines", value: domain.robotsTxt }),
      field("appleAppSiteAssociation", "apple-app-site-association", {
        type: "json",
        value: domain.appleAppSiteAssociation,
      }),
      field("assetLinks", "assetlinks.json", { type: "json", value: domain.assetLinks }),
    ),
  );
}
