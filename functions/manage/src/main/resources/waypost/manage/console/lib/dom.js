// Every element is made here. Strings become text nodes, and the content security policy forbids the browser's
// HTML parsers, so what a user wrote cannot become markup.

const SVG = "http://www.w3.org/2000/svg";
let serial = 0;

/**
 * h("a.button.primary", { href, onclick }, "Text", otherNode). Null and false attributes and children are left out.
 * @template {string} S
 * @param {S} selector
 * @param {Attributes | Content} [first]
 * @param {...Content} rest
 * @returns {ElementOf<S>}
 */
export function h(selector, first, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = tag === "svg" || tag === "path" ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(isAttributes(first) ? first : {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  if (classes.length > 0) element.classList.add(...classes);
  return /** @type {ElementOf<S>} */ (fill(element, !isAttributes(first) && first, rest));
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Content} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/**
 * The elements inside another that match a selector.
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Moves the focus to the first match, if there is one.
 * @param {ParentNode | undefined} root
 * @param {string} selector
 */
export function focusIn(root, selector) {
  if (root) all(root, selector)[0]?.focus();
}

/**
 * As `fill`. If the focus was on a child with a data-key, it goes to the new one with that key, or else to the element.
 * @param {HTMLElement} element
 * @param {...Content} children
 */
export function refill(element, ...children) {
  const key = all(element, "[data-key]:focus")[0]?.dataset.key;
  fill(element, children);
  if (key === undefined) return;
  const successor = all(element, "[data-key]").find(({ dataset }) => dataset.key === key);
  if (!successor) element.tabIndex = -1;
  (successor ?? element).focus({ preventScroll: true });
}

export function uniqueId() {
  serial += 1;
  return `id-${serial}`;
}

/** @param {unknown} value @returns {value is Attributes} */
function isAttributes(value) {
  return value?.constructor === Object;
}

/** @param {Content} content @returns {(Node | string)[]} */
function nodesOf(content) {
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  if (content instanceof Node) return [content];
  return content || content === 0 ? [String(content)] : [];
}
