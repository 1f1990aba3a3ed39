import { withQuery } from "./query.js";

// Addresses live in the fragment, so the server has one page to serve and no search reaches its logs.

/**
 * Where the user was on a page, for when they come back to it.
 * @typedef {object} Place
 * @property {string} address with the page's search and filters
 * @property {number} top
 * @property {number} height
 * @property {Map<string, number>} depths how many pages of each list had been read
 */

/** @type {Map<string, Place>} */
const places = new Map();
let current = freshPlace("");
/** @type {string | null} */
let returningTo = null;

/** @param {...(string | null | undefined)} segments */
export function href(...segments) {
  return `#/${segments.flatMap((segment) => (segment ? encodeURIComponent(segment) : [])).join("/")}`;
}

/** @param {string} address */
export function go(address) {
  location.hash = address;
}

/**
 * Goes to a page as the user left it.
 * @param {string} address
 */
export function goBackTo(address) {
  returningTo = places.get(pathOf(address))?.address ?? address;
  go(returningTo);
}

/** The place of the page that is shown, which is not the browser's address while a question holds a move up. */
export function currentPlace() {
  return current;
}

/** @returns {Address} */
export function currentQuery() {
  return Object.fromEntries(new URLSearchParams(current.address.split("?")[1]));
}

/**
 * Keeps a page's filters in its address, for the back button and for sharing.
 * @param {object} query
 */
export function rememberQuery(query) {
  if (location.hash !== current.address) return;
  const set = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== false));
  history.replaceState(history.state, "", withQuery(pathOf(location.hash), set));
  current.address = location.hash;
}

/**
 * Makes the browser's address the current place.
 * @param {boolean} byHistory whether the user came by Back or Forward
 */
export function arrive(byHistory) {
  const address = location.hash;
  const known = places.get(pathOf(address));
  current = known?.address === address && (byHistory || returningTo === address) ? known : freshPlace(address);
  places.set(pathOf(address), current);
  returningTo = null;
}

/** @param {string} address */
export function pathOf(address) {
  return address.split("?")[0];
}

/** @param {string} address @returns {Place} */
function freshPlace(address) {
  return { address, top: 0, height: 0, depths: new Map() };
}
