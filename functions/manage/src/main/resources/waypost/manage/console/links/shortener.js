import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { copyButton, copyText, iconButton } from "../ui/buttons.js";
import { field, sideBySide } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { disclosure } from "../ui/layout.js";
import { slot } from "../ui/states.js";
import { domainField, linkHref } from "./addresses.js";
import { passwordField, tagsField } from "./link-fields.js";
import { qrDialog } from "./qr.js";

/** One field makes a link. The rest is there for those who open it. */
export function shortener(onMade) {
  const made = h("div.made", { role: "status" });
  const element = h("section.shortener", { "aria-label": "Shorten a link" }, h("form"), made);

  const shorten = async (values, changes) => {
    fill(made);
    const link = await api.create("/links", { ...changes, destination: values.destination });
    reset().querySelector("input").focus();
    onMade();
    const copied = await copyText(link.shortUrl);
    fill(
      made,
      h("a.short", { href: linkHref(link) }, link.shortUrl),
      h("span.muted", copied ? "is ready, and copied." : "is ready."),
      h(
        "span.row.tight",
        copyButton(link.shortUrl, "the new link"),
        iconButton("qr", "QR code of the new link", () => qrDialog(link)),
      ),
    );
  };
  const reset = () => {
    const fresh = shortenerForm(shorten);
    element.firstChild.replaceWith(fresh);
    return fresh;
  };
  reset();
  return element;
}

function shortenerForm(onSubmit) {
  const domain = slot();
  const options = disclosure(
    "Options",
    sideBySide(
      field("alias", "Custom code", {
        placeholder: "Such as summer-sale",
        hint: "At least 8 characters on the shared domain.",
      }),
      domain,
    ),
    sideBySide(field("title", "Title"), tagsField()),
    sideBySide(field("expiresAt", "Expires", { type: "time" }), passwordField("Password")),
  );
  options.addEventListener("toggle", () => domain.load(() => domainField()), { once: true });
  const destination = field("destination", "Long link", {
    type: "url",
    required: true,
    quiet: true,
    placeholder: "Paste a long link",
    "data-shortcut": "n",
  });
  return form(
    { onSubmit },
    h("div.one-line.large", destination, h("button.button.primary.pointing", "Shorten")),
    options,
  );
}
