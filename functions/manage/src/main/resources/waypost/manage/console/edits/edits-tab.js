import { fileDesk } from "../jobs/file-desk.js";
import { h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { button } from "../ui/buttons.js";
import { moveHostForm } from "./edit-forms.js";

/**
 * Takes an edited export, above the brand's earlier bulk edits of every kind.
 * @param {Content} options how to read the file
 */
export function editsTab(options) {
  return [
    session.may("editor") &&
      h(
        "div.spread",
        h("p.muted", "To change some links alike, tick them in the list of links."),
        button("Move links to another host", moveHostForm),
      ),
    fileDesk("/edits", {
      invitation: "Drop an edited export of links here",
      advice: "Only the cells that you edited change.",
      options,
      request: { fromFile: true },
    }),
  ];
}
