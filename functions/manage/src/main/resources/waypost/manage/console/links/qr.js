import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { saveBlob } from "../lib/files.js";
import { button } from "../ui/buttons.js";
import { openDialog } from "../ui/modal.js";
import { slot } from "../ui/states.js";
import { linkPath } from "./addresses.js";

const PRINT_PIXELS = 2048;

/** @param {Api.Link} link */
export function qrDialog(link) {
  /** @param {"png" | "svg"} format */
  const fetchAs = (format) => api.file(linkPath(link, "/qr"), { format, size: PRINT_PIXELS });
  /** @param {"png" | "svg"} format */
  const download = (format) =>
    button(`Download ${format.toUpperCase()}`, async () => saveBlob(await fetchAs(format), `${link.code}.${format}`), {
      symbol: "download",
    });
  const picture = async () => {
    const src = URL.createObjectURL(await fetchAs("svg"));
    return h("img.qr", { src, alt: `QR code of ${link.shortUrl}`, onload: () => URL.revokeObjectURL(src) });
  };
  openDialog("QR code", () => [
    slot(picture),
    h("p.centred", link.shortUrl),
    h("div.row.centred", download("png"), download("svg")),
  ]);
}
