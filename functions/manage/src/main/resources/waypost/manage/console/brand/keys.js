import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { moment } from "../lib/time.js";
import { capitalise } from "../lib/words.js";
import { button, newButton } from "../ui/buttons.js";
import { confirmDialog, formDialog, revealing } from "../ui/dialogs.js";
import { field, select } from "../ui/fields.js";
import { badge, twoLines } from "../ui/layout.js";
import { pagedTable } from "../ui/lists.js";
import { empty } from "../ui/states.js";

// A brand's admins and the operator manage keys alike, at different paths.

const ROLES = [
  ["editor", "Editor: makes and changes links and campaigns"],
  ["viewer", "Viewer: only reads"],
  ["admin", "Admin: also manages keys, domains and webhooks"],
];

export function newKeyButton(path) {
  return newButton("New key", () =>
    formDialog(
      "New key",
      { submit: "Make key", onSubmit: (values) => api.post(path, values), after: revealing("key", "apiKey") },
      field("name", "Name", { required: true, placeholder: "Who or what will use it" }),
      select("role", "Role", ROLES),
    ),
  );
}

export function keyTable(path) {
  const columns = [
    ["Key", (key) => twoLines([key.name, " ", isMine(key) && badge("own", "This one")], key.id)],
    ["Role", ({ role }) => capitalise(role)],
    ["Made", ({ createdAt }) => moment(createdAt)],
    ["State", stateOf],
    [
      "",
      (key) =>
        h(
          "div.row",
          !key.expiresAt && button("Rotate", () => rotate(path, key)),
          works(key) && button("Revoke", () => revoke(path, key), { look: "danger" }),
        ),
    ],
  ];
  return pagedTable(path, { columns, none: empty("keys", "No keys", "Make one to sign in with.") });
}

export function graceField(what) {
  return select("graceSeconds", `The old ${what} goes on working`, [
    [86_400, "For a day"],
    [604_800, "For a week"],
    [0, "No longer: it has leaked"],
  ]);
}

const isMine = (key) => key.id === session.keyId;

/** With a minute's margin, since the browser's clock may be behind the server's. */
const works = ({ expiresAt }) => !expiresAt || new Date(expiresAt) - Date.now() > 60_000;

function stateOf(key) {
  if (!key.expiresAt) return badge("active");
  return works(key) ? badge("ending", ["Ends ", moment(key.expiresAt)]) : badge("ended");
}

function rotate(path, key) {
  const onSubmit = async (values) => {
    const successor = await api.post(`${path}/${key.id}/rotate`, values);
    if (isMine(key)) session.continueWith(successor.apiKey, successor.id);
    return successor;
  };
  formDialog(
    `Rotate ${key.name}`,
    { submit: "Rotate key", onSubmit, after: revealing("key", "apiKey") },
    graceField("key"),
  );
}

function revoke(path, key) {
  const consequence = isMine(key)
    ? "You are signed in with this key, and will be signed out."
    : "Whatever uses it stops working at once.";
  confirmDialog(`Revoke ${key.name}?`, consequence, {
    submit: "Revoke key",
    done: "Key revoked",
    onSubmit: () => api.delete(`${path}/${key.id}`),
  });
}
