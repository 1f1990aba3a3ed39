import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { poll } from "../lib/poll.js";
import { session } from "../lib/session.js";
import { notice } from "../ui/layout.js";

const RECHECK_MS = 10_000;

/**
 * What holds for the whole brand. The operator can change that at any time, so it is read again with each page, when
 * the tab comes back into view, and regularly while a banner shows.
 * @param {() => void} onRead
 */
export function banners(onRead) {
  const element = h("div.banners.stack", { role: "status" });
  const show = () => {
    const { suspension, block } = session.brand ?? {};
    const details = h("a.button", { href: href("settings") }, "Details");
    const notices = [
      suspension ? notice("bad", `This brand is suspended, and cannot make or edit anything: ${suspension}`) : null,
      block
        ? notice("bad", `This brand is blocked, so none of its links works, new ones included: ${block}`, details)
        : null,
    ];
    // A screen reader announces each change.
    if (element.textContent !== notices.map((each) => each?.textContent).join("")) fill(element, notices);
  };
  const read = async () => {
    // The page itself says when Waypost cannot be reached.
    const me = await api.get("/me").catch(() => null);
    if (me) session.identify(me);
    show();
    onRead();
  };
  if (!session.operator) {
    addEventListener("waypost:drawing", read);
    document.addEventListener("visibilitychange", () => document.hidden || read());
    poll(element, RECHECK_MS, () => (element.hasChildNodes() ? read() : true));
  }
  show();
  return element;
}
