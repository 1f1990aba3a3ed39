import { zoneName } from "./zones.js";

const KEY = "waypost.key";
const NOTE = "waypost.farewell";
/** The browser counts its sign-outs, and a tab notes the count at which it got its key. */
const SIGN_OUTS = "waypost.signOuts";
const ROLES = ["viewer", "editor", "admin"];
const SUCCESSOR_WAIT_MS = 1000;

const rotations = new BroadcastChannel("waypost.rotations");

/** Who is signed in. The key lasts as long as the tab, unless its owner asks to stay signed in. */
class Session {
  #key = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  #remembered = sessionStorage.getItem(KEY) === null;
  #signOuts = (this.#remembered ? localStorage : sessionStorage).getItem(SIGN_OUTS) ?? "0";

  /** @type {string | null} */
  keyId = null;
  operator = false;
  /** @type {Api.Identity["role"]} */
  role = null;
  /** @type {Api.Identity["brand"]} */
  brand = null;

  /** Null if the user has signed out in any tab, even while this one was asleep. */
  currentKey() {
    if (this.#key && this.#signOuts !== signOuts()) this.#end("You signed out in another tab.");
    return this.#key;
  }

  /** @param {string} key @param {boolean} remember */
  begin(key, remember) {
    this.#key = key;
    this.#remembered = remember;
    this.#signOuts = signOuts();
    sessionStorage.setItem(SIGN_OUTS, this.#signOuts);
    (remember ? localStorage : sessionStorage).setItem(KEY, key);
  }

  /** @param {Api.Identity} me */
  identify({ keyId, operator, role, brand }) {
    Object.assign(this, { keyId, operator, role, brand });
    sessionStorage.removeItem(NOTE);
  }

  /**
   * Goes on with the successor of a key that was rotated, as do the other tabs that had that key.
   * @param {string} key
   * @param {string} keyId
   */
  continueWith(key, keyId) {
    const rotation = { from: this.keyId, key, keyId };
    this.follow(rotation);
    rotations.postMessage(rotation);
  }

  /** @param {{ from: string | null, key: string, keyId: string }} rotation */
  follow({ from, key, keyId }) {
    if (from !== this.keyId || !this.currentKey()) return;
    this.begin(key, this.#remembered);
    this.keyId = keyId;
  }

  /**
   * Whether there is another key to go on with, now that this one is refused. If not, the session ends.
   * @param {string | null} refused
   */
  async outlives(refused) {
    // A rotation ends the old key a moment before its answer brings the new one.
    if (this.#key === refused) await new Promise((resolve) => setTimeout(resolve, SUCCESSOR_WAIT_MS));
    if (this.#key && this.#key === refused)
      this.#end("That key no longer works. Sign in with another, which an admin or the operator can make.");
    return this.#key !== null;
  }

  /** Signs out every tab of this browser. */
  signOut() {
    localStorage.removeItem(KEY);
    localStorage.setItem(SIGN_OUTS, String(Number(signOuts()) + 1));
    this.#end("");
  }

  takeReasonForEnd() {
    const reason = sessionStorage.getItem(NOTE);
    sessionStorage.removeItem(NOTE);
    return reason;
  }

  /**
   * This only decides what to show: the API enforces roles.
   * @param {"operator" | NonNullable<Api.Identity["role"]>} role
   */
  may(role) {
    return role === "operator" ? this.operator : ROLES.indexOf(this.role ?? "") >= ROLES.indexOf(role);
  }

  /** The brand's time zone, in which every time is shown and entered. The operator works in UTC, as days close. */
  get zone() {
    return zoneName(this.brand?.timeZone ?? "UTC");
  }

  /**
   * Reloads, so that nothing of this brand stays in memory. The sign-in page shows the reason.
   * @param {string} reason
   */
  #end(reason) {
    sessionStorage.removeItem(KEY);
    // Another tab may have stored a newer key.
    if (localStorage.getItem(KEY) === this.#key) localStorage.removeItem(KEY);
    this.#key = null;
    sessionStorage.setItem(NOTE, reason);
    // With no form left, no unsaved edit can hold the reload up.
    document.body.replaceChildren();
    location.reload();
  }
}

function signOuts() {
  return localStorage.getItem(SIGN_OUTS) ?? "0";
}

export const session = new Session();

rotations.onmessage = ({ data }) => session.follow(data);
addEventListener("storage", () => session.currentKey());
