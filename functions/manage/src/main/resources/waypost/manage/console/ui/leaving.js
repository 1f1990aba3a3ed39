import { h } from "../lib/dom.js";
import { hasUnsaved } from "../lib/unsaved.js";
import { button } from "./buttons.js";
import { openDialog } from "./modal.js";

/** @type {Promise<boolean> | null} */
let asking = null;

/** Whether the user may leave the page. If something would be lost, they are asked. */
export async function mayLeave() {
  if (!hasUnsaved()) return true;
  asking ??= ask().finally(() => {
    asking = null;
  });
  return asking;
}

/** @returns {Promise<boolean>} */
function ask() {
  return new Promise((resolve) => {
    const dialog = openDialog("Leave without saving?", (close) => {
      const leave = () => {
        resolve(true);
        close();
      };
      return [
        h("p", "Something on this page is not saved, and will be lost."),
        h("div.form-footer", button("Stay", close), button("Discard and leave", leave, { look: "danger" })),
      ];
    });
    dialog.addEventListener("close", () => resolve(false));
  });
}
