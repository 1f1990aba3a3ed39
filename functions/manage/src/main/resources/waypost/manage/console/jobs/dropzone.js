import { h } from "../lib/dom.js";
import { icon } from "../ui/icons.js";

/** A place to drop a file on. It is a file input too, for the keyboard and for phones. */
export function dropzone(invitation, advice, onFile) {
  const take = ([file]) => {
    if (file) onFile(file);
    // Otherwise choosing the same file again, once it is fixed, would be no change.
    input.value = "";
  };
  const hover = (event) => {
    event.preventDefault();
    zone.classList.toggle("hovered", event.type === "dragover");
  };
  const drop = (event) => {
    hover(event);
    take(event.dataTransfer.files);
  };
  const input = h("input.unseen", { type: "file", onchange: () => take(input.files) });
  const zone = h(
    "label.dropzone",
    { ondragover: hover, ondragleave: hover, ondrop: drop },
    input,
    icon("upload"),
    h("strong", invitation, ", or ", h("u", "choose a file")),
    h("span", advice),
    h("small", "CSV, TSV or Excel, zipped or not. It is checked first, and makes no link until you say so."),
  );
  return zone;
}
