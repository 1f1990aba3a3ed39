import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { formatTime } from "../lib/time.js";
import { humanise, withoutScheme } from "../lib/words.js";
import { linkHref } from "../links/addresses.js";
import { icon } from "../ui/icons.js";
import { facts } from "../ui/layout.js";
import { pagedList } from "../ui/lists.js";
import { empty } from "../ui/states.js";

/** These change along with everything else, and would only be noise. */
const BOOKKEEPING = new Set(["version", "updatedAt", "createdAt", "id", "brandId", "nextStep"]);
const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** A link's history or an audit log: who changed what, and from what. */
export async function changeLog(path, query) {
  const keys = session.may("admin") ? await api.all("/keys") : [];
  const actor = (keyId) => keys.find(({ id }) => id === keyId)?.name ?? keyId ?? "a job";
  return h(
    "div.card",
    pagedList(path, {
      query,
      look: "timeline",
      none: empty("activity", "No changes yet", "Edits, stops, new keys and the like are recorded here."),
      item: (entry) =>
        h(
          "li",
          h(
            "div.row",
            h("strong", humanise(entry.action).replace("deactivated", "stopped").replace("reactivated", "restarted")),
            subjectOf(entry),
          ),
          h("small", formatTime(entry.at), ` · by ${actor(entry.keyId)}`),
          entry.before && entry.after
            ? differences(entry)
            : entry.destination && h("p.leads-to", icon("turn"), h("span", entry.destination)),
        ),
    }),
  );
}

function subjectOf({ subject, before, after }) {
  const thing = after ?? before ?? {};
  if (!subject) return null;
  if (thing.shortUrl && thing.code && !session.operator)
    return h("a", { href: linkHref(thing) }, withoutScheme(thing.shortUrl));
  return h("span", inWords([thing.shortUrl, thing.name, thing.url, thing.domain, subject].find(Boolean)));
}

function differences({ before, after }) {
  const changed = Object.keys({ ...before, ...after }).filter(
    (name) => !BOOKKEEPING.has(name) && JSON.stringify(before[name]) !== JSON.stringify(after[name]),
  );
  return facts(
    changed.map((name) => [humanise(name), [h("del", inWords(before[name])), " ", h("ins", inWords(after[name]))]]),
  );
}

function inWords(value) {
  if (isBlank(value)) return "none";
  if (Array.isArray(value)) return value.map(inWords).join(typeof value[0] === "object" ? "\n" : ", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return TIME.test(value) && Date.parse(value) ? formatTime(value) : String(value);
  return Object.entries(value)
    .filter(([, inner]) => !isBlank(inner))
    .map(([name, inner]) => `${name}: ${inWords(inner)}`)
    .join("; ");
}

function isBlank(value) {
  return value === null || value === undefined || value.length === 0;
}
