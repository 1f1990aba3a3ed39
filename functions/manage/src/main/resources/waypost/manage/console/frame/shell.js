import { h } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { session } from "../lib/session.js";
import { capitalise } from "../lib/words.js";
import { iconButton } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/layout.js";
import { menuRoutes } from "./routes.js";
import { showShortcuts } from "./shortcuts.js";
import { switchTheme } from "./theme.js";
import { wordmark } from "./wordmark.js";

const TABS_ON_A_PHONE = 3;

/** The frame around every page. On a phone the menu is a popover, behind a bar of the most used pages. */
export function shell() {
  const main = h("main", { tabindex: -1 });
  const menu = h(
    "div.sidebar",
    { id: "menu", popover: true, onclick: (event) => event.target.closest("a") && menu.togglePopover(false) },
    wordmark(),
    h("nav", { "aria-label": "Pages" }, menuRoutes().map(sign)),
    account(),
  );
  const bar = h(
    "nav.tab-bar",
    { "aria-label": "Main pages" },
    menuRoutes().slice(0, TABS_ON_A_PHONE).map(sign),
    h("button", { popovertarget: "menu" }, icon("menu"), "More"),
  );
  const suspension = session.brand?.suspension;
  addEventListener("waypost:navigated", markCurrentPage);
  return h(
    "div.shell",
    h("button.skip", { onclick: () => main.focus() }, "Skip to the page"),
    menu,
    h(
      "div.stage",
      suspension && notice("bad", `This brand is suspended, and cannot make or edit anything: ${suspension}`),
      main,
    ),
    bar,
  );
}

function sign({ path, label, gap }) {
  return h("a.sign", { href: href(path), class: gap && "apart" }, icon(path), label);
}

function markCurrentPage() {
  const section = location.hash.split(/[/?]/)[1];
  for (const link of document.querySelectorAll(".sign")) {
    link.ariaCurrent = link.hash === href(section) ? "page" : null;
  }
}

function account() {
  const signOut = () => {
    history.replaceState(null, "", "#/");
    session.end();
  };
  return h(
    "footer.account",
    h("strong.clip", { id: "brand-name" }, session.brand?.name ?? "Operator"),
    h("small.clip", session.operator ? "Times are in UTC" : `${capitalise(session.role)} key`),
    h(
      "div.row.tight",
      iconButton("theme", "Switch between light and dark", switchTheme),
      iconButton("keyboard", "Keyboard shortcuts", showShortcuts),
      iconButton("leave", "Sign out", signOut),
    ),
  );
}
