import { api, withQuery } from "../lib/api.js";
import { fill, focusIn, h } from "../lib/dom.js";
import { currentPlace, currentQuery } from "../lib/places.js";
import { button } from "./buttons.js";
import { field } from "./fields.js";
import { filters } from "./form.js";
import { empty, slot } from "./states.js";

const PAGE_SIZE = 25;
/** A search can end a page with nothing found. It looks through this many before it asks whether to go on. */
const EMPTY_PAGES_AT_ONCE = 5;
/** A cell with this many characters keeps to one line. A longer one gives way, inside words if need be. */
const SHORT_CELL = 16;

/** @template {string} P @typedef {{ query?: Routes.Query<P>, none: Content }} ListOptions */
/** @template {string} P @typedef {ListOptions<P> & { columns: readonly Column<Routes.Item<P>>[] }} TableOptions */
/** @template {string} P @typedef {ListOptions<P> & { item: (item: Routes.Item<P>) => HTMLElement, look?: string, keep?: (item: Routes.Item<P>) => boolean }} RowOptions */

/**
 * On a phone each row becomes a card, and the headings label its cells.
 * @template Item
 * @param {readonly Column<Item>[]} columns
 * @param {readonly Item[]} [items]
 */
export function table(columns, items = []) {
  const headings = columns.map(([heading]) => h("th", { scope: "col" }, heading || h("span.unseen", "Actions")));
  return h(
    "table",
    h("thead", h("tr", headings)),
    h(
      "tbody",
      items.map((item) => tableRow(columns, item)),
    ),
  );
}

/** @template Item @param {readonly Column<Item>[]} columns @param {Item} item */
function tableRow(columns, item) {
  const cells = columns.map(([heading, cell]) => {
    const content = h("div", cell(item));
    content.classList.toggle("long", heading !== "" && content.textContent.length > SHORT_CELL);
    return h("td", { "data-heading": heading }, content);
  });
  return h("tr", cells);
}

/** @template {string} P @param {P} path @param {TableOptions<P>} options */
export function pagedTable(path, { query, columns, none }) {
  return slot(() => pages(path, query, none, table(columns), (item) => tableRow(columns, item)));
}

/** @template {string} P @param {P} path @param {RowOptions<P>} options */
export function pagedList(path, { query, item, none, look = "rows", keep }) {
  return slot(() => pages(path, query, none, h("ul", { class: look }), item, keep));
}

/** @template {string} P @param {P} path @param {TableOptions<P> & { label: string }} options */
export function searchedTable(path, options) {
  return searched(options, (narrowed) => pagedTable(path, narrowed));
}

/** @template {string} P @param {P} path @param {RowOptions<P> & { label: string }} options */
export function searchedList(path, options) {
  return searched(options, (narrowed) => pagedList(path, narrowed));
}

/**
 * A list under a search box, whose text is sent as `q`.
 * @template {{ label: string, query?: unknown, none: Content }} Options
 * @param {Options} options
 * @param {(narrowed: Options) => Content} list
 */
function searched(options, list) {
  const { label, query } = options;
  const results = h("div");
  const none = empty("search", "Nothing matches", "Try fewer words, or a part of one.");
  const box = field("q", label, { value: currentQuery().q, quiet: true, placeholder: label, "data-shortcut": "/" });
  return h(
    "div.stack",
    filters(({ q }) => fill(results, list(q ? { ...options, query: { ...(query ?? {}), q }, none } : options)), box),
    results,
  );
}

/**
 * Reads as many pages as the user had read here, so that neither a change nor Back loses their place.
 * @template {string} P
 * @param {P} path
 * @param {Routes.Query<P> | undefined} query
 * @param {Content} none
 * @param {HTMLElement} container
 * @param {(item: Routes.Item<P>) => HTMLElement} render
 * @param {(item: Routes.Item<P>) => boolean} [keep]
 */
async function pages(path, query, none, container, render, keep = () => true) {
  const body = container.querySelector("tbody") ?? container;
  const { depths } = currentPlace();
  const name = withQuery(path, query);
  const wanted = depths.get(name) ?? 1;
  let depth = 0;
  /** @type {string | null} */
  let cursor = null;
  /** @type {Api.Warning[]} */
  let warnings = [];

  const readOn = async () => {
    /** @type {HTMLElement[]} */
    let rows = [];
    for (let tries = 0; tries === 0 || (cursor && rows.length === 0 && tries < EMPTY_PAGES_AT_ONCE); tries++) {
      const page = await api.page(path, query, PAGE_SIZE, cursor);
      rows = page.items.filter(keep).map(render);
      cursor = page.nextCursor;
      // The button under the list says that a search can go on.
      warnings = (page.warnings ?? []).filter(({ code }) => code !== "search_incomplete");
    }
    body.append(...rows);
    depth += 1;
    fill(more, body.hasChildNodes() ? "Show more" : "Nothing so far. Keep looking");
    return rows;
  };
  const showMore = async () => {
    const [first] = await readOn();
    depths.set(name, depth);
    focusIn(first, "a, button");
    if (!body.hasChildNodes() && !cursor) container.replaceWith(h("div", none));
    if (!cursor) more.remove();
  };
  const more = button(null, showMore, { look: "more" });

  do await readOn();
  while (cursor && depth < wanted);
  const notices = warnings.map(({ detail }) => h("p.notice.warn", detail));
  return [notices, body.hasChildNodes() || cursor ? [container, cursor && more] : none];
}
