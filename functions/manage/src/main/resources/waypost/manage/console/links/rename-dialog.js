import { AS_CHECK, editDialog } from "../edits/edit-dialog.js";
import { api } from "../lib/api.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/fields.js";

/**
 * Asks for a new name, and goes on to the dry run.
 * @param {"tag" | "folder"} kind
 * @param {string} from
 */
export function openRename(kind, from) {
  const title = `Rename the ${kind} “${from}”`;
  const path = kind === "tag" ? "/tags/rename" : "/folders/rename";
  formDialog(
    title,
    {
      submit: "Check",
      onSubmit: ({ to }, _, key) => api.create(path, { from, to: String(to), ...AS_CHECK }, key),
      after: (check) => editDialog(title, check),
    },
    field("to", "New name", { value: from, required: true, hint: `If another ${kind} has it, the two are merged.` }),
  );
}
