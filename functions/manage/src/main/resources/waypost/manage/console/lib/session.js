const KEY = "waypost.key";
const NOTE = "waypost.farewell";
const ROLES = ["viewer", "editor", "admin"];

/** Who is signed in. The key lasts as long as the tab, unless its owner asks to stay signed in. */
export const session = {
  key: sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY),
  keyId: null,
  operator: false,
  role: null,
  brand: null,

  begin(key, remember) {
    this.key = key;
    (remember ? localStorage : sessionStorage).setItem(KEY, key);
  },

  identify({ keyId, operator, role, brand }) {
    Object.assign(this, { keyId, operator, role, brand });
  },

  /** Goes on with the successor of a key that was rotated. */
  continueWith(key, keyId) {
    this.begin(key, localStorage.getItem(KEY) === this.key);
    this.keyId = keyId;
  },

  /** Reloads, so that nothing of this brand stays in memory. The sign-in page shows the reason. */
  end(reason = "") {
    sessionStorage.removeItem(KEY);
    localStorage.removeItem(KEY);
    sessionStorage.setItem(NOTE, reason);
    location.reload();
  },

  takeReasonForEnd() {
    const reason = sessionStorage.getItem(NOTE);
    sessionStorage.removeItem(NOTE);
    return reason;
  },

  /** Takes "operator" or a brand's role. This only decides what to show: the API enforces roles. */
  may(role) {
    return role === "operator" ? this.operator : ROLES.indexOf(this.role) >= ROLES.indexOf(role);
  },

  /** The brand's time zone, in which every time is shown and entered. The operator works in UTC, as days close. */
  get zone() {
    const zone = this.brand?.timeZone ?? "UTC";
    return zone === "Z" ? "UTC" : zone.replace(/^(UTC?|GMT)(?=[+-])/, "");
  },
};
