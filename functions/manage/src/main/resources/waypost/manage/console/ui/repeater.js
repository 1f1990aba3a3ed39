import { fill, h } from "../lib/dom.js";
import { capitalise } from "../lib/words.js";
import { button, iconButton } from "./buttons.js";
import { named } from "./fields.js";

/** A field that is an ordered list of like groups of fields, such as a link's rules. */
export function repeater(name, { noun, items, fieldsOf, blank = () => ({}) }) {
  const list = h("div.stack");
  const renumber = () => {
    for (const [index, group] of [...list.children].entries()) {
      group.dataset.field = `${name}[${index}]`;
      fill(group.querySelector("legend"), `${capitalise(noun)} ${index + 1}`);
      for (const inner of group.querySelectorAll("[data-field]")) {
        inner.dataset.field = `${name}[${index}].${inner.dataset.field.split(".").pop()}`;
      }
    }
  };
  const rearranged = () => {
    renumber();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const append = (item) => {
    const raise = iconButton("up", `Move ${noun} up`, () => {
      group.previousSibling?.before(group);
      rearranged();
      group.querySelector("input").focus();
    });
    const remove = iconButton("close", `Remove ${noun}`, () => {
      group.remove();
      rearranged();
      add.focus();
    });
    const group = h("fieldset.group.stack", h("legend"), fieldsOf(item), h("div.group-tools", raise, remove));
    // The list and its groups read as empty, and the fields inside them then fill them in.
    list.append(named(name, group, () => ({})));
    rearranged();
    return group;
  };
  const add = button(`Add a ${noun}`, () => append(blank(list.children.length)).querySelector("input").focus(), {
    symbol: "plus",
  });

  for (const item of items) append(item);
  return named(name, h("div.repeater", list, add), () => []);
}
