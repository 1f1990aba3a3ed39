import { all, fill, focusIn, h } from "../lib/dom.js";
import { capitalise } from "../lib/words.js";
import { button, iconButton } from "./buttons.js";
import { fieldsIn, named } from "./fields.js";

/**
 * A field that is an ordered list of like groups of fields, such as a link's rules.
 * @template Item
 * @param {FieldName} name
 * @param {object} options
 * @param {string} options.noun
 * @param {readonly Item[]} options.items
 * @param {(item: Partial<Item>) => Content} options.fieldsOf
 * @param {(index: number) => Partial<NoInfer<Item>>} [options.blank]
 */
export function repeater(name, { noun, items, fieldsOf, blank = () => ({}) }) {
  const list = h("div.stack");
  const rearranged = () => {
    for (const [index, group] of all(list, ":scope > fieldset").entries()) {
      group.dataset.field = `${name}[${index}]`;
      fill(all(group, "legend")[0], `${capitalise(noun)} ${index + 1}`);
      for (const inner of fieldsIn(group)) {
        inner.element.dataset.field = `${name}[${index}].${inner.name.split(".").pop()}`;
      }
    }
    list.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @param {Partial<Item>} item */
  const append = (item) => {
    const raise = iconButton("up", `Move ${noun} up`, () => {
      group.previousSibling?.before(group);
      rearranged();
      focusIn(group, "input");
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
  const add = button(`Add a ${noun}`, () => focusIn(append(blank(list.children.length)), "input"), { symbol: "plus" });

  for (const item of items) append(item);
  return named(name, h("div.repeater", list, add), () => []);
}
