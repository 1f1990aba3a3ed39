import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { currentQuery } from "../lib/places.js";
import { Problem } from "../lib/problem.js";
import { counted, withoutScheme } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { AS_CHECK, editDialog } from "./edit-dialog.js";
import { editForm } from "./edit-forms.js";

const MAX_CHOSEN = 1000;
/** An edit can choose links by these of the list's filters. The order of the list does not matter to it. */
const USABLE_FILTERS = ["q", "tag", "folder"];

/**
 * Checkboxes for a list of links, and the bar that acts on those chosen. A choice lasts until the filters change.
 * @param {() => unknown} onChange called once links may have changed
 */
export function linkSelection(onChange) {
  /** @type {Map<HTMLInputElement, string>} */
  const boxes = new Map();
  const bar = h("div.selection", { role: "group", "aria-label": "Chosen links", hidden: true });
  const count = h("strong", { role: "status" });
  const widen = h("span.row.tight");
  let allMatching = false;
  let drawn = "";

  const shown = () => [...boxes.keys()].filter((box) => box.isConnected);
  const chosen = () => shown().filter((box) => box.checked);

  const update = () => {
    const some = chosen().length;
    const everyShown = some === shown().length;
    allMatching &&= some > 0 && everyShown;
    bar.hidden = some === 0;
    const words = allMatching ? "All links that match" : `${counted(some, "link")} chosen`;
    // Redrawing the buttons would drop their focus.
    if (drawn === words + everyShown) return;
    drawn = words + everyShown;
    fill(count, words);
    fill(
      widen,
      !everyShown && button("Choose all shown", () => choose(true, false), { look: "quiet" }),
      !allMatching && filterOfList() && button("Choose all that match", () => choose(true, true), { look: "quiet" }),
    );
  };

  /** @param {boolean} checked @param {boolean} matching */
  const choose = (checked, matching) => {
    for (const box of shown()) box.checked = checked;
    allMatching = matching;
    update();
    if (checked) edit.focus();
  };

  /** @returns {Partial<Api.LinkSelection>} */
  const where = () => {
    const filter = allMatching && filterOfList();
    if (filter) return filter;
    if (chosen().length > MAX_CHOSEN)
      throw new Problem({ detail: "Choose at most 1,000 links one by one, or choose all that match." });
    return { codes: chosen().map((box) => boxes.get(box) ?? "") };
  };

  const subject = () => (allMatching ? "all links that match" : counted(chosen().length, "link"));
  const changed = () => {
    choose(false, false);
    onChange();
  };

  /** @param {string} verb @param {"deactivate" | "reactivate" | "delete"} action */
  const act = (verb, action) =>
    button(verb, async () => {
      const title = `${verb} ${subject()}`;
      const check = await api.create("/edits", { where: where(), action, ...AS_CHECK });
      editDialog(title, check, { verb, onChange: changed });
    });
  const edit = button("Edit", () => editForm(`Edit ${subject()}`, where(), changed), { look: "primary" });

  fill(
    bar,
    h("div.row", count, widen),
    h(
      "div.row",
      edit,
      act("Stop", "deactivate"),
      act("Restart", "reactivate"),
      act("Delete", "delete"),
      button("Clear", () => choose(false, false), { look: "quiet" }),
    ),
  );

  return {
    bar,

    /** Follows the list's filters and rows. @param {HTMLElement} list */
    watch(list) {
      list.querySelector("form")?.addEventListener("input", () => {
        choose(false, false);
        drawn = "";
      });
      new MutationObserver(update).observe(list, { childList: true, subtree: true });
    },

    /** Puts a checkbox before a link's row. @param {Api.Link} link @param {HTMLElement} row */
    withCheckbox(link, row) {
      const label = `Choose ${withoutScheme(link.shortUrl)}`;
      const box = h("input", { type: "checkbox", checked: allMatching, "aria-label": label, onchange: update });
      boxes.set(box, link.shortUrl);
      row.classList.add("choosable");
      row.prepend(h("label.choose", box));
      return row;
    },
  };
}

/**
 * The list's filters as an edit's `where`, or null if an edit cannot apply them all.
 * @returns {Partial<Api.LinkSelection> | null}
 */
function filterOfList() {
  const set = Object.entries(currentQuery()).filter(([name, value]) => value && name !== "sort");
  if (set.some(([name]) => !USABLE_FILTERS.includes(name))) return null;
  return set.length === 0 ? { all: true } : Object.fromEntries(set);
}
