import { all, fill, h } from "../lib/dom.js";
import { href } from "../lib/places.js";
import { session } from "../lib/session.js";
import { capitalise } from "../lib/words.js";
import { iconButton } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { mayLeave } from "../ui/leaving.js";
import { banners } from "./banners.js";
import { menuRoutes } from "./routes.js";
import { showShortcuts } from "./shortcuts.js";
import { switchTheme } from "./theme.js";
import { wordmark } from "./wordmark.js";

const TABS_ON_A_PHONE = 3;

/**
 * The frame around every page. On a phone the menu is a popover, behind a bar of the most used pages.
 * @param {HTMLElement} main
 */
export function shell(main) {
  const name = h("strong.clip", { id: "brand-name" });
  const showName = () => fill(name, session.brand?.name ?? "Operator");
  const menu = h(
    "div.sidebar",
    { id: "menu", popover: true },
    wordmark(),
    h("nav", { "aria-label": "Pages" }, menuRoutes().map(sign)),
    account(showName()),
  );
  for (const link of all(menu, "a")) link.addEventListener("click", () => menu.togglePopover(false));
  const bar = h(
    "nav.tab-bar",
    { "aria-label": "Main pages" },
    menuRoutes().slice(0, TABS_ON_A_PHONE).map(sign),
    h("button", { popovertarget: "menu" }, icon("menu"), "More"),
  );
  addEventListener("waypost:navigated", markCurrentPage);
  return h(
    "div.shell",
    h("button.skip", { onclick: () => main.focus() }, "Skip to the page"),
    menu,
    h("div.stage", banners(showName), main),
    bar,
  );
}

/** @param {ReturnType<typeof menuRoutes>[number]} route */
function sign({ path, label, gap }) {
  return h("a.sign", { href: href(path), class: gap && "apart" }, icon(path), label);
}

function markCurrentPage() {
  const section = location.hash.split(/[/?]/)[1];
  for (const link of all(document, ".sign")) {
    link.ariaCurrent = link.getAttribute("href") === href(section) ? "page" : null;
  }
}

/** @param {HTMLElement} name */
function account(name) {
  const signOut = async () => {
    if (!(await mayLeave())) return;
    history.replaceState(history.state, "", "#/");
    session.signOut();
  };
  return h(
    "footer.account",
    name,
    h("small.clip", session.role ? `${capitalise(session.role)} key` : "Times are in UTC"),
    h(
      "div.row.tight",
      iconButton("theme", "Switch between light and dark", switchTheme),
      iconButton("keyboard", "Keyboard shortcuts", showShortcuts),
      iconButton("leave", "Sign out", signOut),
    ),
  );
}
