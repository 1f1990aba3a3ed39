const NUMBER = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });
const COMPACT = new Intl.NumberFormat(undefined, { notation: "compact", maximumFractionDigits: 1 });
const PERCENT = new Intl.NumberFormat(undefined, { style: "percent" });

/** @param {number} value */
export const numeral = (value) => NUMBER.format(value);

/** @param {number} value */
export const compact = (value) => (value < 10_000 ? NUMBER : COMPACT).format(value);

/** @param {number} share */
export const percent = (share) => (share > 0 && share < 0.005 ? `<${PERCENT.format(0.01)}` : PERCENT.format(share));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * "link.edited" as "Link edited", and "expiresAt" as "Expires at".
 * @param {string} name
 */
export const humanise = (name) => capitalise(name.replace(/[._]|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());

/** @type {Partial<Record<string, string>>} */
const WORDS = { awaiting_dns: "Awaiting DNS", deactivated: "Stopped", dns: "DNS", ios: "iOS", macos: "macOS" };

/**
 * One of the API's own words, such as a state, as the screens spell it.
 * @param {string} word
 */
export const apiWord = (word) => WORDS[word] ?? humanise(word);

/** @param {string} url */
export const withoutScheme = (url) => url.replace(/^https?:\/\//, "").replace(/(%[89A-F][\dA-F])+/g, asWord);

/**
 * Escaped letters and emoji as people write them. Anything else stays escaped, since it could hide or reorder text.
 * @param {string} escaped
 */
function asWord(escaped) {
  const text = new URLSearchParams(`text=${escaped}`).get("text") ?? "";
  return /^(?:[\p{L}\p{M}\p{N}\p{Emoji}\p{Emoji_Component}]|\u200c)+$/u.test(text) ? text : escaped;
}
