import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { rememberQuery } from "../lib/places.js";
import { moment } from "../lib/time.js";
import { capitalise, numeral, withoutScheme } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { field } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { badge, card, cardWith, header, notice, twoLines } from "../ui/layout.js";
import { pagedTable, table } from "../ui/lists.js";
import { slot } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { blockDialog } from "./block-dialog.js";
import { brandLink } from "./brand-link.js";

const FEED_COLUMNS = [
  ["Feed", ({ name }) => name],
  ["Entries", ({ entries }) => numeral(entries)],
  ["Last good list", ({ refreshedAt }) => (refreshedAt ? moment(refreshedAt) : "None yet")],
  [
    "State",
    ({ error, digest, sweptDigest }) =>
      error ? twoLines(badge("failing"), error) : badge(digest === sweptDigest ? "active" : "pending"),
  ],
];
const USE_COLUMNS = [
  [
    "What",
    ({ kind, id, link, campaign }) =>
      twoLines(link ? withoutScheme(link.shortUrl) : (campaign?.name ?? id), capitalise(kind)),
  ],
  ["Leads to", ({ link, campaign }) => (link ?? campaign)?.destination],
  ["Brand", ({ brandId }) => brandLink(brandId)],
  ["State", ({ link, campaign }) => (link ?? campaign) && badge((link ?? campaign).state)],
];

export default function screeningPage(_, query) {
  return [
    header("Screening", { lede: "The lists that destinations are checked against, and who links where." }),
    slot(feeds),
    hostSearch(query.host),
  ];
}

async function feeds() {
  const { items, webRisk, settingsError } = await api.get("/admin/feeds");
  const refreshFeeds = async () => {
    await api.post("/admin/feeds/refresh");
    toast("A refresh is queued");
  };
  return cardWith(
    "Feeds",
    [badge(webRisk ? "active" : "off", `Web Risk is ${webRisk ? "on" : "off"}`), button("Refresh now", refreshFeeds)],
    settingsError && notice("bad", settingsError),
    items.length > 0
      ? table(FEED_COLUMNS, items)
      : h(
          "p.muted",
          "No feed has been read. None is on by default, because of their licences: name yours in the feeds secret.",
        ),
  );
}

function hostSearch(first) {
  const results = h("div.stack");
  const search = ({ host }) => {
    rememberQuery({ host });
    fill(
      results,
      pagedTable(`/admin/hosts/${encodeURIComponent(host)}/links`, {
        columns: USE_COLUMNS,
        none: h("p.muted", "Nothing leads there."),
      }),
      h(
        "div.row",
        button(`Block ${host}`, () => blockDialog("host", host), { look: "danger" }),
      ),
    );
  };
  if (first) search({ host: first });
  const question = field("host", "Host", {
    value: first,
    required: true,
    quiet: true,
    placeholder: "bad.example",
    "data-shortcut": "/",
  });
  return card(
    "Links to a host",
    form({ onSubmit: search }, h("div.one-line", question, h("button.button.primary", "Search"))),
    results,
  );
}
