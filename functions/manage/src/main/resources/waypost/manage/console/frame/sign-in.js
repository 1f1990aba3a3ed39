import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Problem } from "../lib/problem.js";
import { session } from "../lib/session.js";
import { checkbox, field } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { notice } from "../ui/layout.js";
import { wordmark } from "./wordmark.js";

/** @param {() => Promise<void>} onSignedIn */
export function signInPage(onSignedIn) {
  const reason = session.takeReasonForEnd();
  /** @param {Values} values */
  const signIn = async ({ key, remember }) => {
    if (!/^[ -~]+$/.test(key))
      throw new Problem({ field: "key", detail: "This is not a key. Paste the whole of one." });
    await api.checkKey(key);
    session.begin(key, remember);
    await onSignedIn();
  };
  document.title = "Sign in · Waypost";
  return h(
    "main.gate",
    wordmark(),
    h(
      "section.card",
      h("h1", "Sign in"),
      reason && notice("warn", reason),
      form(
        { submit: "Sign in", onSubmit: signIn, guarded: false },
        field("key", "API key", {
          type: "password",
          required: true,
          autocomplete: "current-password",
          hint: "A brand’s key, or the operator’s.",
        }),
        checkbox("remember", "Stay signed in on this device"),
      ),
    ),
    h(
      "small",
      "Running Waypost yourself? The first keys are in ",
      h("code", "credentials.json"),
      " in its data folder.",
    ),
  );
}
