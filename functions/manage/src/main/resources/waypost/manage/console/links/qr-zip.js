import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { saveSigned } from "../lib/files.js";
import { currentQuery } from "../lib/places.js";
import { counted } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { field, select, sideBySide, valuesIn } from "../ui/fields.js";
import { openDialog } from "../ui/modal.js";
import { clearToast } from "../ui/toast.js";
import { qrStyle } from "./qr-style.js";
import { suggesting } from "./suggestions.js";
import { warningNotices } from "./warnings.js";

/** Downloads the QR codes of a folder or tag, starting from those that the list is cut to. */
export async function qrZipDialog() {
  const { folder, tag } = currentQuery();
  const style = await qrStyle();
  const choice = h(
    "div.stack",
    sideBySide(
      suggesting("/folders", field("folder", "Folder", { value: folder })),
      suggesting("/tags", field("tag", "Tag", { value: tag })),
    ),
    select("format", "Format", [
      ["svg", "SVG"],
      ["png", "PNG"],
    ]),
  );
  const outcome = h("div.stack", { role: "status" });

  /** @param {object} query @param {string} [cursor] */
  const download = async (query, cursor) => {
    clearToast();
    const { url, count, nextCursor, warnings } = await api.get("/qr", { ...query, cursor });
    if (count > 0 || warnings.some(({ code }) => code === "codes_left_out")) saveSigned(url);
    fill(outcome, [
      count > 0 && h("p", `The zip has ${counted(count, "QR code")}.`),
      warningNotices(warnings),
      nextCursor && button("Download the next zip", () => download(query, nextCursor), { symbol: "download" }),
    ]);
  };
  const first = () => download({ ...valuesIn(choice), ...style.query() });
  openDialog("QR codes of a folder or tag", () => [
    choice,
    style.controls,
    h("div.row", button("Download zip", first, { look: "primary", symbol: "download" })),
    outcome,
  ]);
}
