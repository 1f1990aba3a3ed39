// Every element is made here. Strings become text nodes, and the content security policy forbids the browser's
// HTML parsers, so what a user wrote cannot become markup.

const SVG = "http://www.w3.org/2000/svg";
let serial = 0;

/** h("a.button.primary", { href, onclick }, "Text", otherNode). Null and false attributes and children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = tag === "svg" || tag === "path" ? document.createElementNS(SVG, tag) : document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length > 0) element.classList.add(...classes);
  return fill(element, rest);
}

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function uniqueId() {
  serial += 1;
  return `id-${serial}`;
}
