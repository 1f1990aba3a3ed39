import { h } from "../lib/dom.js";

export function wordmark() {
  return h("header.wordmark", h("img", { src: new URL("../icon.svg", import.meta.url), alt: "" }), "Waypost");
}
