import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href, rememberQuery } from "../lib/places.js";
import { problemOf } from "../lib/problem.js";
import { session } from "../lib/session.js";
import { percent } from "../lib/words.js";
import { field, select, sideBySide } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { badge, cardWith, header } from "../ui/layout.js";
import { showRefusal } from "../ui/refusals.js";
import { empty, slot } from "../ui/states.js";
import { linkHref } from "./addresses.js";
import { SYSTEMS } from "./systems.js";

const VERDICTS = {
  redirect: "It redirects",
  password: "It asks for a password first",
  suspicious: "It shows a notice first",
  expired: "It has expired",
  deactivated: "It has been stopped",
  blocked: "It is blocked",
  unknown: "There is no such link",
};

/** @type {Page} */
export default function explainPage(_, query) {
  const answer = slot();
  /** @param {Values} question */
  const ask = (question) =>
    answer.load(() =>
      explain(question).catch((error) => {
        const problem = problemOf(error);
        if (!problem.field) throw problem;
        if (asking.isConnected) showRefusal(asking, problem);
        return invitation();
      }),
    );
  /** @param {Values} question */
  const onSubmit = (question) => {
    rememberQuery(question);
    return ask(question);
  };
  const asking = form({ onSubmit }, questionFields(query));
  answer.ariaLive = "polite";
  if (query.url) ask(query);
  else answer.load(invitation);
  return [
    header("Explain", { lede: "See what a tap on a link would do, for any viewer." }),
    h("section.card", asking),
    answer,
  ];
}

function invitation() {
  return empty(
    "explain",
    "Where does it lead, and why?",
    "Paste a link, or the whole message, just as a customer sent it. Asking adds no click.",
  );
}

/** @param {Address} query */
function questionFields({ url, country, os, language }) {
  return [
    h(
      "div.one-line.large",
      field("url", "Short link", {
        value: url,
        required: true,
        quiet: true,
        inputmode: "url",
        placeholder: "Paste a short link or a message",
        "data-shortcut": "/",
      }),
      h("button.button.primary.pointing", "Explain"),
    ),
    sideBySide(
      field("country", "Viewer’s country", { value: country, placeholder: "Such as IN" }),
      select("os", "Viewer’s system", [[null, "Unknown"], ...SYSTEMS], { value: os }),
      field("language", "Viewer’s language", { value: language, placeholder: "Such as hi" }),
    ),
  ];
}

/** @param {Values} question */
async function explain({ url, country, os, language }) {
  const { outcome, status, destination, split, reasons, notes, link } = await api.get("/explain", {
    url,
    country,
    os,
    language,
  });
  const owner =
    link &&
    (session.operator
      ? h("a.button", { href: href("brands", link.brandId) }, "Open its brand")
      : h("a.button", { href: linkHref(link) }, "Open the link"));
  const weights = split.reduce((sum, { weight }) => sum + weight, 0);
  /** @param {string} text */
  const leadsTo = (text) => h("p.leads-to.answer", icon("turn"), h("span", text));
  return cardWith(
    outcome === "redirect" && status === 200 ? "It shows a page that opens the app" : VERDICTS[outcome],
    [badge(outcome, `HTTP ${status}`), owner],
    destination && leadsTo(destination),
    split.map((variant) => leadsTo(`${variant.name}, ${percent(variant.weight / weights)}: ${variant.destination}`)),
    h(
      "ul.timeline",
      [...reasons, ...notes].map((reason) => h("li", reason)),
    ),
  );
}
