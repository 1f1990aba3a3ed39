import { allowanceFields, preferenceFields } from "../brand/brand-fields.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { moment } from "../lib/time.js";
import { newButton } from "../ui/buttons.js";
import { formDialog, revealing } from "../ui/dialogs.js";
import { badge, header, twoLines } from "../ui/layout.js";
import { pagedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";

const COLUMNS = [
  ["Brand", ({ id, name }) => twoLines(h("a", { href: href("brands", id) }, name), id)],
  [
    "Links may lead to",
    ({ destinationHosts }) => (destinationHosts.includes("*") ? "Any host" : destinationHosts.join(", ")),
  ],
  ["State", ({ suspension }) => badge(suspension ? "suspended" : "active")],
  ["Joined", ({ createdAt }) => moment(createdAt)],
];

export default function brandsPage() {
  const create = () =>
    formDialog(
      "New brand",
      {
        submit: "Create brand",
        onSubmit: (values, _, key) => api.create("/admin/brands", values, key),
        after: revealing("brand’s first key", "apiKey"),
      },
      preferenceFields(),
      allowanceFields(),
    );
  return [
    header("Brands", { lede: "Everyone who may make links here.", actions: newButton("New brand", create) }),
    pagedTable("/admin/brands", {
      columns: COLUMNS,
      none: empty("brands", "No brands yet", "Create one, and pass its first key to its owner."),
    }),
  ];
}
