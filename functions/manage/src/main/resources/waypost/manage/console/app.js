import { availableRoutes } from "./frame/routes.js";
import { shell } from "./frame/shell.js";
import { listenForShortcuts } from "./frame/shortcuts.js";
import { signInPage } from "./frame/sign-in.js";
import { applyTheme } from "./frame/theme.js";
import { api } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { startRouter } from "./lib/router.js";
import { session } from "./lib/session.js";
import { failure } from "./ui/states.js";

const app = document.getElementById("app");

async function start() {
  if (!session.key) {
    app.replaceChildren(signInPage(start));
    app.querySelector("input").focus();
    return;
  }
  try {
    session.identify(await api.get("/me"));
    app.replaceChildren(shell());
    startRouter(app.querySelector("main"), availableRoutes());
    listenForShortcuts();
  } catch (error) {
    app.replaceChildren(h("main.gate", failure(error, start)));
  }
}

applyTheme();
start();
