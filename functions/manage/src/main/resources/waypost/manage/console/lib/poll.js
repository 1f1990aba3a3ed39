import { problemOf } from "./problem.js";
import { pause } from "./request.js";

/**
 * Repeats an action while the element is on the page, until it returns false. A lost connection only delays it, a
 * refusal ends it, and a hidden tab asks nothing.
 * @param {Element} element
 * @param {number} milliseconds
 * @param {() => unknown} action
 */
export async function poll(element, milliseconds, action) {
  for (;;) {
    await pause(milliseconds);
    if (!element.isConnected) return;
    try {
      if (!document.hidden && (await action()) === false) return;
    } catch (error) {
      if (!problemOf(error).isPassing) return;
    }
  }
}
