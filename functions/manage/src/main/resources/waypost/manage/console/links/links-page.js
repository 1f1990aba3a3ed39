import { linkSelection } from "../edits/selection.js";
import { h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { session } from "../lib/session.js";
import { button } from "../ui/buttons.js";
import { header } from "../ui/layout.js";
import { linkList, linkRow } from "./link-list.js";
import { qrZipDialog } from "./qr-zip.js";
import { shortener } from "./shortener.js";

/** @type {Page} */
export default function linksPage(_, query) {
  const selection = session.may("editor") && linkSelection(() => list.reload());
  /** @param {Api.Link} link */
  const row = (link) => (selection ? selection.withCheckbox(link, linkRow(link)) : linkRow(link));
  const list = linkList("/links", query, row);
  if (selection) selection.watch(list);
  const actions = [
    h("a.button", { href: href("links", "labels") }, "Folders and tags"),
    button("QR codes", qrZipDialog, { symbol: "qr" }),
  ];
  return [
    header("Links", { actions }),
    session.may("editor") && shortener(list.reload),
    list,
    selection ? selection.bar : null,
  ];
}
