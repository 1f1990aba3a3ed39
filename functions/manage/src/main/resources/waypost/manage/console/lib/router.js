import { header } from "../ui/layout.js";
import { empty, failure, skeleton } from "../ui/states.js";
import { Problem, withQuery } from "./api.js";
import { fill, h } from "./dom.js";

// Routes live in the fragment, so the server has one page to serve and no search reaches its logs.

let outlet;
let routes;
let latest = 0;

/** A route is { path: "links/:domain/:code/:tab?", load }, where load imports a module that exports the page. */
export function startRouter(element, available) {
  outlet = element;
  routes = available;
  addEventListener("hashchange", () => navigated(true));
  navigated(false);
}

export function href(...segments) {
  return `#/${segments.filter(Boolean).map(encodeURIComponent).join("/")}`;
}

export function go(address) {
  location.hash = address;
}

/** Keeps a page's filters in its address, for the back button and for sharing. */
export function rememberQuery(query) {
  history.replaceState(null, "", withQuery(location.hash.split("?")[0], query));
}

/** Draws the page again after a change. It keeps the scroll position, and the focus where it can. */
export async function refresh() {
  const nameOf = (element) => element.getAttribute("aria-label") ?? element.textContent;
  const focused = nameOf(document.activeElement);
  const top = scrollY;
  if (!(await draw())) return;
  const twins = [...outlet.querySelectorAll("button, a")].filter((element) => nameOf(element) === focused);
  (twins.length === 1 ? twins[0] : outlet).focus({ preventScroll: true });
  scrollTo({ top });
}

async function navigated(byUser) {
  if (segmentsOf(location.hash).length === 0) history.replaceState(null, "", href(routes[0].path.split("/")[0]));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  dispatchEvent(new Event("waypost:navigated"));
  const tab = document.activeElement.closest(".tabs a");
  if (!tab) fill(outlet, skeleton());
  if (!(await draw()) || !byUser) return;
  (tab ? (outlet.querySelector(".tabs [aria-current]") ?? outlet) : outlet).focus({ preventScroll: true });
  if (!tab) scrollTo({ top: 0 });
}

/** False if the user has moved on meanwhile. */
async function draw() {
  const turn = ++latest;
  outlet.setAttribute("aria-busy", "true");
  const content = await render(location.hash).catch((error) => [
    header("Something went wrong"),
    failure(error, refresh),
  ]);
  if (turn !== latest) return false;
  fill(outlet, content).removeAttribute("aria-busy");
  document.title = `${outlet.querySelector("h1").textContent} · Waypost`;
  return true;
}

async function render(hash) {
  const segments = segmentsOf(hash);
  for (const route of routes) {
    const parameters = match(route.path.split("/"), segments);
    if (parameters) {
      const module = await route.load().catch(unloadable);
      return module.default(parameters, Object.fromEntries(new URLSearchParams(hash.split("?")[1])));
    }
  }
  const home = h("a.button", { href: "#/" }, "Go to the start");
  return [
    header("No such page"),
    empty("explain", "This sign points nowhere", "Or the page needs a key with another role.", home),
  ];
}

function segmentsOf(hash) {
  return hash.slice(1).split("?")[0].split("/").filter(Boolean);
}

function match(pattern, segments) {
  const parameters = {};
  if (segments.length > pattern.length) return null;
  for (const [index, part] of pattern.entries()) {
    const segment = segments[index];
    if (!part.startsWith(":") ? part !== segment : !segment && !part.endsWith("?")) return null;
    if (segment) parameters[part.replace(/[:?]/g, "")] = decodeURIComponent(segment);
  }
  return parameters;
}

/** A browser remembers a failed import, and a new release has new addresses, so only a reload helps. */
function unloadable() {
  throw new Problem({ code: "needs_reload", detail: "This page did not load. Waypost may have been updated." });
}
