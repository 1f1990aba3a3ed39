import { allowanceFields, preferenceFields } from "../brand/brand-fields.js";
import { changeLog } from "../brand/change-log.js";
import { keyTable, newKeyButton } from "../brand/keys.js";
import { usageMeter } from "../brand/usage.js";
import { api, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { refresh } from "../lib/router.js";
import { linkList, linkSummary, shortName } from "../links/link-list.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { badge, card, header, notice, tabs } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { blockDialog } from "./block-dialog.js";

export default async function brandPage({ id, tab }, query) {
  const path = `/admin/brands/${encodeURIComponent(id)}`;
  const brand = await api.get(path);
  const resume = async () => {
    await api.post(`${path}/resume`);
    toast("Brand resumed");
    await refresh();
  };
  const suspend = () =>
    formDialog(
      `Suspend ${brand.name}`,
      {
        submit: "Suspend",
        look: "danger",
        done: "Brand suspended",
        onSubmit: (values) => api.post(`${path}/suspend`, values),
      },
      h("p", "It can then make and edit nothing. Its links go on working, unless you also block it."),
      field("reason", "Reason", { required: true, hint: "The brand sees this." }),
    );
  const onSubmit = async (_, changes) => {
    await api.patch(path, changes);
    toast("Brand saved");
    await refresh();
  };
  return [
    header(brand.name, {
      back: ["Brands", href("brands")],
      beside: badge(brand.suspension ? "suspended" : "active"),
      lede: brand.id,
      actions: [
        brand.suspension ? button("Resume", resume) : button("Suspend", suspend),
        button("Block its links", () => blockDialog("brand", id), { look: "danger" }),
      ],
    }),
    brand.suspension && notice("bad", `Suspended: ${brand.suspension}`),
    tabs(href("brands", id), tab, [
      {
        name: "settings",
        label: "Settings",
        render: () =>
          form(
            { submit: "Save changes", onSubmit },
            card("Allowances", allowanceFields(brand)),
            card("Preferences", preferenceFields(brand)),
          ),
      },
      { name: "links", label: "Links", render: () => linkList(`${path}/links`, query, blockableLink) },
      {
        name: "keys",
        label: "Keys",
        render: () => [h("div.row", newKeyButton(`${path}/keys`)), keyTable(`${path}/keys`)],
      },
      { name: "usage", label: "Usage", render: () => usageMeter(`${path}/usage`) },
      { name: "activity", label: "Activity", render: () => changeLog("/admin/audit", { brandId: id }) },
    ]),
  ];
}

function blockableLink(link) {
  const name = h("a.short", { href: withQuery(href("explain"), { url: link.shortUrl }) }, shortName(link));
  return h(
    "li.link-row",
    linkSummary(link, name),
    link.state !== "blocked" && button("Block", () => blockDialog("link", link.shortUrl), { look: "danger" }),
  );
}
