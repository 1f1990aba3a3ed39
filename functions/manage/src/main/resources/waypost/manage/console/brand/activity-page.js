import { session } from "../lib/session.js";
import { field } from "../ui/fields.js";
import { filters } from "../ui/form.js";
import { header } from "../ui/layout.js";
import { slot } from "../ui/states.js";
import { changeLog } from "./change-log.js";

export default function activityPage(_, query) {
  if (!session.operator) {
    return [
      header("Activity", { lede: "Every change to the brand, its links and its campaigns." }),
      slot(() => changeLog("/audit")),
    ];
  }
  const log = slot();
  const search = field("keyId", "Key", {
    value: query.keyId,
    quiet: true,
    placeholder: "A key’s id, or screening",
    "data-shortcut": "/",
  });
  return [
    header("Activity", { lede: "What the operator has changed, or any one key." }),
    filters((values) => log.load(() => changeLog("/admin/audit", values)), search),
    log,
  ];
}
