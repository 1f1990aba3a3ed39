import { session } from "../lib/session.js";
import { header } from "../ui/layout.js";
import { linkList, linkRow } from "./link-list.js";
import { shortener } from "./shortener.js";

/** @type {Page} */
export default function linksPage(_, query) {
  const list = linkList("/links", query, linkRow);
  return [header("Links"), session.may("editor") && shortener(list.reload), list];
}
