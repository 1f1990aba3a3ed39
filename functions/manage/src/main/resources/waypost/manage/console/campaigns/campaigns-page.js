import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go, href } from "../lib/places.js";
import { session } from "../lib/session.js";
import { moment } from "../lib/time.js";
import { withoutScheme } from "../lib/words.js";
import { domainField } from "../links/addresses.js";
import { senderField } from "../links/link-fields.js";
import { newButton } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { filledIn, sideBySide } from "../ui/fields.js";
import { badge, header, twoLines } from "../ui/layout.js";
import { pagedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { campaignFields, optionalFields } from "./campaign-fields.js";

/** @type {Column<Api.Campaign>[]} */
const COLUMNS = [
  [
    "Campaign",
    ({ id, name, destination }) => twoLines(h("a", { href: href("campaigns", id) }, name), withoutScheme(destination)),
  ],
  ["State", ({ state }) => badge(state)],
  ["Sends", ({ sendAt }) => (sendAt ? moment(sendAt) : "Not set")],
  ["Expires", ({ expiresAt }) => (expiresAt ? moment(expiresAt) : "Never")],
];

export default function campaignsPage() {
  return [
    header("Campaigns", {
      lede: "A personal link for each row of a spreadsheet.",
      actions: session.may("editor") && newButton("New campaign", create),
    }),
    pagedTable("/campaigns", {
      columns: COLUMNS,
      none: empty(
        "campaigns",
        "No campaigns yet",
        "Name one, drop in your list, and get it back with a short link on every row.",
      ),
    }),
  ];
}

async function create() {
  formDialog(
    "New campaign",
    {
      submit: "Create campaign",
      check: async (values) => (await api.preview("POST", "/campaigns", filledIn(values))).warnings,
      onSubmit: (values, _, key) => api.create("/campaigns", filledIn(values), key),
      after: ({ id }) => go(href("campaigns", id)),
    },
    campaignFields(),
    sideBySide(await domainField(), senderField()),
    optionalFields(),
  );
}
