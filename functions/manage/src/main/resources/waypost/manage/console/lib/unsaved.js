/** @type {Map<Element, () => boolean>} */
const guards = new Map();

/**
 * While the element is on the page and `isUnsaved` holds, leaving asks first.
 * @param {Element} element
 * @param {() => boolean} isUnsaved
 */
export function guard(element, isUnsaved) {
  guards.set(element, isUnsaved);
}

/** @param {Element} [root] */
export function hasUnsaved(root = document.body) {
  return [...guards].some(([element, isUnsaved]) => root.contains(element) && isUnsaved());
}

export function forgetUnsaved() {
  guards.clear();
}

addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
