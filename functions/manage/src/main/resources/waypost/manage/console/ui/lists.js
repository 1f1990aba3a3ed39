import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { button } from "./buttons.js";
import { slot } from "./states.js";

const PAGE_SIZE = 25;

/** Columns are [heading, cell] pairs. On a phone each row becomes a card, and the headings label its cells. */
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

function tableRow(columns, item) {
  return h(
    "tr",
    columns.map(([heading, cell]) => h("td", { "data-heading": heading }, h("div", cell(item)))),
  );
}

export function pagedTable(path, { query, columns, none }) {
  return slot(() => pages(path, query, none, table(columns), (item) => tableRow(columns, item)));
}

export function pagedList(path, { query, item, none, look = "rows" }) {
  return slot(() => pages(path, query, none, h("ul", { class: look }), item));
}

async function pages(path, query, none, container, render) {
  const body = container.querySelector("tbody") ?? container;
  let cursor = null;
  const readPage = async () => {
    const page = await api.get(path, { limit: PAGE_SIZE, ...query, cursor });
    const rows = page.items.map(render);
    body.append(...rows);
    cursor = page.nextCursor;
    // A search can end a page with nothing found and more to look through.
    fill(more, body.hasChildNodes() ? "Show more" : "Nothing so far. Keep looking");
    return rows;
  };
  const more = button(
    null,
    async () => {
      const [first] = await readPage();
      first?.querySelector("a, button")?.focus();
      if (!body.hasChildNodes() && !cursor) container.replaceWith(none);
      if (!cursor) more.remove();
    },
    { look: "more" },
  );

  await readPage();
  return body.hasChildNodes() || cursor ? [container, cursor && more] : none;
}
