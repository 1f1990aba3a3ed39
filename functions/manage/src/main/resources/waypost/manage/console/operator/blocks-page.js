import { h } from "../lib/dom.js";
import { moment } from "../lib/time.js";
import { capitalise } from "../lib/words.js";
import { evidenceOf } from "../links/hold.js";
import { button, newButton } from "../ui/buttons.js";
import { header, twoLines } from "../ui/layout.js";
import { searchedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";
import { blockDialog, liftDialog, reasonDialog } from "./block-dialog.js";
import { brandLink } from "./brand-link.js";

/** @type {Column<Api.Block>[]} */
const COLUMNS = [
  [
    "Target",
    ({ scope, target, name }) => twoLines(scope === "brand" ? brandLink(target, name) : name, capitalise(scope)),
  ],
  ["Reason", (block) => twoLines(block.reason, evidenceOf(block))],
  [
    "Placed",
    ({ createdAt, createdBy }) =>
      twoLines(moment(createdAt), createdBy === "screening" ? "by screening" : "by the operator"),
  ],
  [
    "",
    (block) =>
      h(
        "div.row",
        button("Change reason", () => reasonDialog(block)),
        button("Lift", () => liftDialog(block.id)),
      ),
  ],
];

export default function blocksPage() {
  return [
    header("Blocks", {
      lede: "Takedowns in force. An owner cannot undo one.",
      actions: newButton("New block", () => blockDialog()),
    }),
    searchedTable("/admin/blocks", {
      label: "Search blocks",
      columns: COLUMNS,
      none: empty("blocks", "Nothing is blocked", "A block stops a link, a campaign, a brand, a host or a page."),
    }),
  ];
}
