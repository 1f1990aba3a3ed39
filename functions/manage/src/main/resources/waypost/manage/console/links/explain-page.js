import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { href, rememberQuery } from "../lib/places.js";
import { session } from "../lib/session.js";
import { percent } from "../lib/words.js";
import { field, select, sideBySide } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { badge, cardWith, header } from "../ui/layout.js";
import { empty, slot } from "../ui/states.js";
import { linkHref } from "./addresses.js";
import { SYSTEMS } from "./link-fields.js";

const VERDICTS = {
  redirect: "It redirects",
  password: "It asks for a password first",
  suspicious: "It shows a warning first",
  expired: "It has expired",
  deactivated: "It has been stopped",
  blocked: "It is blocked",
  unknown: "There is no such link",
};

export default function explainPage(_, query) {
  const answer = slot(
    query.url
      ? () => explain(query)
      : () =>
          empty(
            "explain",
            "Where does it lead, and why?",
            "Paste a link just as a customer sent it. Asking adds no click.",
          ),
  );
  const ask = (question) => {
    rememberQuery(question);
    return answer.load(() => explain(question));
  };
  answer.ariaLive = "polite";
  return [
    header("Explain", { lede: "See what a tap on a link would do, for any viewer." }),
    h(
      "section.card",
      form(
        { onSubmit: ask },
        h(
          "div.one-line.large",
          field("url", "Short link", {
            value: query.url,
            required: true,
            quiet: true,
            inputmode: "url",
            placeholder: "Paste a short link",
            "data-shortcut": "/",
          }),
          h("button.button.primary.pointing", "Explain"),
        ),
        sideBySide(
          field("country", "Viewer’s country", {
            value: query.country,
            placeholder: "Such as IN",
            pattern: "[A-Za-z]{2}",
            title: "Two letters, such as IN",
          }),
          select("os", "Viewer’s system", [[null, "Unknown"], ...SYSTEMS], { value: query.os }),
          field("language", "Viewer’s language", { value: query.language, placeholder: "Such as hi" }),
        ),
      ),
    ),
    answer,
  ];
}

async function explain({ url, country, os, language }) {
  const { outcome, status, destination, split, reasons, link } = await api.get("/explain", {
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
  const leadsTo = (text) => h("p.leads-to.answer", icon("turn"), h("span", text));
  return cardWith(
    VERDICTS[outcome],
    [badge(outcome, `HTTP ${status}`), owner],
    destination && leadsTo(destination),
    split.map((variant) => leadsTo(`${variant.name}, ${percent(variant.weight / weights)}: ${variant.destination}`)),
    h(
      "ul.timeline",
      reasons.map((reason) => h("li", reason)),
    ),
  );
}
