import { h } from "../lib/dom.js";
import { icon } from "../ui/icons.js";

/**
 * A place to drop files on. It is a file input too, for the keyboard and for phones.
 * @param {string} invitation
 * @param {Content} advice
 * @param {(file: File) => unknown} onFile
 */
export function dropzone(invitation, advice, onFile) {
  /** @param {FileList | null | undefined} files */
  const take = (files) => {
    for (const file of files ?? []) onFile(file);
    // Otherwise choosing the same file again, once it is fixed, would be no change.
    input.value = "";
  };
  /** @param {DragEvent} event */
  const hover = (event) => {
    event.preventDefault();
    zone.classList.toggle("hovered", event.type === "dragover");
  };
  /** @param {DragEvent} event */
  const drop = (event) => {
    hover(event);
    take(event.dataTransfer?.files);
  };
  /** @type {HTMLInputElement} */
  const input = h("input.unseen", { type: "file", multiple: true, onchange: () => take(input.files) });
  const zone = h(
    "label.dropzone",
    { ondragover: hover, ondragleave: hover, ondrop: drop },
    input,
    icon("upload"),
    h("strong", invitation, ", or ", h("u", "choose a file")),
    h("span", advice),
    h("small", "CSV, TSV, Excel or JSON, zipped or not. It is checked first, and changes nothing until you say so."),
  );
  return zone;
}
