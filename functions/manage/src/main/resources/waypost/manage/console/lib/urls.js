import { Problem } from "./problem.js";

const SCHEME = /^[a-z][a-z0-9+.-]*:(?!\d+([/?#]|$))/i;
const DOTTED_HOST = /^(?:[^\s./?#@:;,\\]+\.)+[^\s./?#@:;,\\]+\.?(?::\d+)?(?:[/?#]|$)/;
const MISTYPED_SCHEME = /^https?[;.]?\/+/i;

/**
 * People paste shop.example/sale as often as a whole address. Anything less like one is refused, not completed.
 * @param {string} text
 */
export function withScheme(text) {
  if (SCHEME.test(text)) return text;
  if (MISTYPED_SCHEME.test(text)) {
    const scheme = /^https/i.test(text) ? "https" : "http";
    throw new Problem({
      detail: `This is not a web address. Did you mean ${scheme}://${text.replace(MISTYPED_SCHEME, "")}?`,
    });
  }
  if (DOTTED_HOST.test(text)) return `https://${text}`;
  throw new Problem({ detail: "This is not a web address. Give one such as https://shop.example/sale" });
}

/** @param {string} text */
export function spacesNote(text) {
  return /\s/.test(text.trim()) && "The spaces, and the words after them, become part of the address.";
}
