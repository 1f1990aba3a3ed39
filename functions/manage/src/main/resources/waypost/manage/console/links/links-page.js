import { session } from "../lib/session.js";
import { button } from "../ui/buttons.js";
import { header } from "../ui/layout.js";
import { linkList, linkRow } from "./link-list.js";
import { qrZipDialog } from "./qr-zip.js";
import { shortener } from "./shortener.js";

/** @type {Page} */
export default function linksPage(_, query) {
  const list = linkList("/links", query, linkRow);
  const actions = button("QR codes", qrZipDialog, { symbol: "qr" });
  return [header("Links", { actions }), session.may("editor") && shortener(list.reload), list];
}
