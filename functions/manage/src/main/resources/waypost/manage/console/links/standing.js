import { api } from "../lib/api.js";
import { refresh } from "../lib/router.js";
import { capitalise } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { confirmDialog } from "../ui/dialogs.js";
import { notice } from "../ui/layout.js";
import { toast } from "../ui/toast.js";

// Links and campaigns are stopped, restarted and held in the same way.

/** `pathOf("/deactivate")` gives the route of that action. */
export function stopButton({ state }, noun, pathOf) {
  if (state === "deactivated") {
    return button("Restart", async () => {
      const restarted = await api.post(pathOf("/reactivate"));
      if (restarted.state === "deactivated") toast("This link’s campaign is stopped. Restart the campaign.", "bad");
      else toast(`${capitalise(noun)} restarted`);
      await refresh();
    });
  }
  return button("Stop", () =>
    confirmDialog(
      `Stop this ${noun}?`,
      "Within seconds, people who tap get a page that says so. You can restart it later.",
      {
        submit: `Stop ${noun}`,
        done: `${capitalise(noun)} stopped`,
        onSubmit: () => api.post(pathOf("/deactivate")),
      },
    ),
  );
}

export function holdNotice({ state, reason }, action) {
  if (state === "blocked") return notice("bad", `Blocked: ${reason}`, action);
  return state === "suspicious" && notice("warn", `People see a warning before they go on: ${reason}`, action);
}
