import { api } from "../lib/api.js";
import { joinList, splitList } from "../lib/comma-list.js";
import { all, fill, h, uniqueId } from "../lib/dom.js";
import { session } from "../lib/session.js";

const SUGGESTED = 10;
const TYPING_PAUSE_MS = 150;
const MAX_NAME_LENGTH = 64;

/**
 * Has a field offer the names in use that start with what is typed. In a list, it completes the last name.
 * @param {"/tags" | "/folders"} path
 * @param {HTMLElement} field
 */
export function suggesting(path, field, { list = false } = {}) {
  if (session.operator) return field;
  const input = /** @type {HTMLInputElement} */ (all(field, "input")[0]);
  const options = field.appendChild(h("datalist", { id: uniqueId() }));
  input.setAttribute("list", options.id);

  const suggest = async () => {
    const typed = input.value;
    const before = list ? typed.replace(/[^,]*$/, "") : "";
    const prefix = typed.slice(before.length).trim();
    if (!field.isConnected || prefix.length > MAX_NAME_LENGTH) return;
    // The field works without suggestions, so a failure is not worth a message.
    const page = await api.page(path, { prefix }, SUGGESTED, null).catch(() => null);
    if (!page || input.value !== typed) return;
    const chosen = splitList(before.toLowerCase());
    const names = page.items
      .filter(({ name }) => !chosen.includes(name.toLowerCase()))
      .map(({ name }) => (list ? joinList([name]) : name));
    fill(
      options,
      names.map((name) => h("option", { value: before ? `${before} ${name}` : name })),
    );
  };
  let timer = 0;
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, TYPING_PAUSE_MS);
  };
  input.addEventListener("focus", soon);
  input.addEventListener("input", soon);
  return field;
}
