import { fill, h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { button, iconButton } from "./buttons.js";
import { form } from "./form.js";
import { copyable } from "./layout.js";
import { toast } from "./toast.js";

/** A modal dialog, whose content is made by render(close). The browser keeps the focus in it, and gives it back. */
export function openDialog(title, render) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = () => dialog.close();
  const heading = h("div.spread", h("h2", title), iconButton("close", "Close", close));
  document.body.append(fill(dialog, heading, render(close), h("div.toasts", { role: "status" })));
  dialog.showModal();
  dialog.querySelector("input, select, textarea, .form-footer [type=button]")?.focus();
}

/** A form that closes once onSubmit succeeds. Then `after` gets the result: by default the page is drawn again. */
export function formDialog(title, { submit, look, onSubmit, done, after = refresh }, ...content) {
  openDialog(title, (close) => {
    const finish = async (values, changes) => {
      const result = await onSubmit(values, changes);
      close();
      if (done) toast(done);
      await after(result);
    };
    return form({ submit, look, onSubmit: finish, onCancel: close }, content);
  });
}

/** Asks before something that is hard to undo. The focus starts on Cancel. */
export function confirmDialog(question, consequence, options) {
  formDialog(question, { look: "danger", ...options }, h("p", consequence));
}

/** Shows a secret that the API gives only once. */
function secretDialog(what, secret) {
  openDialog(`Copy the ${what} now`, (close) => [
    h("p", "It is shown only this once. Keep it as you would a password."),
    copyable(secret, `the ${what}`),
    h("div.form-footer", button("Done", close, { look: "primary" })),
  ]);
}

/** An `after` for the forms that make a secret. */
export function revealing(what, name) {
  return (result) => {
    secretDialog(what, result[name]);
    return refresh();
  };
}
