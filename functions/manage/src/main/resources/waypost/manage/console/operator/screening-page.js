import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { rememberQuery } from "../lib/places.js";
import { poll } from "../lib/poll.js";
import { Problem } from "../lib/problem.js";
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

const POLL_MS = 3000;

/** @type {Column<Api.FeedStatus>[]} */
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
/** @type {Column<Api.HostUse>[]} */
const USE_COLUMNS = [
  [
    "What",
    ({ kind, name }) => twoLines(kind === "link" ? withoutScheme(name) : name, kind !== "job" && capitalise(kind)),
  ],
  ["Leads to", ({ link, campaign }) => (link ?? campaign)?.destination],
  ["Brand", ({ brandId, brandName }) => brandLink(brandId, brandName)],
  ["State", ({ link, campaign }) => [link ?? campaign].map((found) => found && badge(found.state))],
];

/** @type {Page} */
export default function screeningPage(_, query) {
  return [
    header("Screening", { lede: "The lists that destinations are checked against, and who links where." }),
    slot(feeds),
    hostSearch(query.host),
  ];
}

/** A refresh runs in the background, so the card follows the feeds by itself. */
async function feeds() {
  const body = h("div.stack");
  const badges = h("span");
  const read = async () => {
    const { items, webRisk, settingsError } = await api.get("/admin/feeds");
    const none =
      "No feed has been read. None is on by default, because of their licences: name yours in the feeds secret.";
    fill(badges, badge(webRisk ? "active" : "off", `Web Risk is ${webRisk ? "on" : "off"}`));
    fill(
      body,
      settingsError && notice("bad", settingsError),
      items.length > 0 ? table(FEED_COLUMNS, items) : h("p.muted", none),
    );
  };
  const refreshFeeds = async () => {
    await api.post("/admin/feeds/refresh");
    toast("A refresh is queued");
  };
  await read();
  poll(body, POLL_MS, read);
  return cardWith("Feeds", [badges, button("Refresh now", refreshFeeds)], body);
}

/** @param {string | undefined} first */
function hostSearch(first) {
  const results = h("div.stack");
  /** @param {string} host */
  const search = (host) => {
    rememberQuery({ host });
    const none = /[.:]/.test(host)
      ? "Nothing leads there."
      : "The sites under a top-level name cannot be listed. Blocking it counts their links first.";
    fill(
      results,
      pagedTable(`/admin/hosts/${encodeURIComponent(host)}/links`, { columns: USE_COLUMNS, none: h("p.muted", none) }),
      h(
        "div.row",
        button(`Block ${host}`, () => blockDialog("host", host), { look: "danger" }),
      ),
    );
  };
  const kept = first && hostIn(first);
  if (kept) search(kept);
  /** @type {FormOptions["onSubmit"]} */
  const onSubmit = ({ q }) => {
    const found = hostIn(q ?? "");
    if (!found) throw new Problem({ field: "q", detail: "Give a host such as bad.example, or a URL on it." });
    search(found);
  };
  const question = field("q", "Host", {
    value: first,
    required: true,
    quiet: true,
    placeholder: "bad.example, or a URL on it",
    "data-shortcut": "/",
  });
  return card(
    "Links to a host",
    form({ onSubmit }, h("div.one-line", question, h("button.button.primary", "Search"))),
    results,
  );
}

/**
 * The host of a pasted URL, with or without its scheme.
 * @param {string} text
 */
function hostIn(text) {
  const address = `https://${text.replace(/^[a-z][a-z0-9+.-]*:\/\//i, "")}`;
  const host = URL.canParse(address) ? new URL(address).hostname.replace(/\.$/, "") : "";
  return /^(\[.*]|[\w-]+(\.[\w-]+)*)$/.test(host) && host;
}
