import { availableRoutes } from "./frame/routes.js";
import { shell } from "./frame/shell.js";
import { listenForShortcuts } from "./frame/shortcuts.js";
import { signInPage } from "./frame/sign-in.js";
import { applyTheme } from "./frame/theme.js";
import { api } from "./lib/api.js";
import { all, focusIn, h } from "./lib/dom.js";
import { startRouter } from "./lib/router.js";
import { session } from "./lib/session.js";
import { failure } from "./ui/states.js";

const [app] = all(document, "#app");

async function start() {
  if (!session.currentKey()) {
    app.replaceChildren(signInPage(start));
    focusIn(app, "input");
    return;
  }
  try {
    session.identify(await api.get("/me"));
    const main = h("main", { tabindex: -1 });
    app.replaceChildren(shell(main));
    startRouter(main, availableRoutes());
    listenForShortcuts();
  } catch (error) {
    app.replaceChildren(h("main.gate", failure(error, start)));
  }
}

applyTheme();
// A tab that slept through a sign-out is reloading, and must leave its reason for the next load to show.
if (session.currentKey() || app.isConnected) start();
