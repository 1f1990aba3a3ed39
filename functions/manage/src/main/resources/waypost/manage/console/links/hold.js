import { api } from "../lib/api.js";
import { moment } from "../lib/time.js";
import { capitalise } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/fields.js";
import { card, facts, twoLines } from "../ui/layout.js";
import { linkPath } from "./addresses.js";
import { holdNotice } from "./standing.js";

/** Tells an owner why a link is blocked or suspicious, and how its appeal stands. */
export async function holdCard(link, editable) {
  const { block, appeal, appealPending, decision } = await api.get(linkPath(link, "/hold"));
  const answered = appeal && !appealPending && decision;
  return [
    holdNotice(link, editable && !appealPending && button("Appeal", () => appealDialog(link))),
    (block?.evidence || appeal) &&
      card(
        "The case",
        facts([
          ["Evidence", evidenceOf(block)],
          [
            "Your appeal",
            appeal && twoLines(appeal.message, appealPending ? "Waiting for the operator" : moment(appeal.at)),
          ],
          ["Decision", answered && twoLines(decision.reason ?? capitalise(decision.verdict), moment(decision.at))],
        ]),
      ),
  ];
}

export function evidenceOf(block) {
  const evidence = block?.evidence;
  return evidence && `${evidence.source} listed ${evidence.entry}${evidence.threat ? ` as ${evidence.threat}` : ""}`;
}

function appealDialog(link) {
  formDialog(
    "Appeal to the operator",
    { submit: "Send appeal", done: "Appeal sent", onSubmit: (values) => api.post(linkPath(link, "/appeal"), values) },
    field("message", "Why should this link work?", { type: "lines", required: true }),
  );
}
