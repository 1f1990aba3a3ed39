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
  const track = h("input", { type: "checkbox", checked: true, onchange: () => shown.load(picture) });
  /** @param {"png" | "svg"} format */
  const fetchAs = (format) => api.file(linkPath(link, "/qr"), { format, size: PRINT_PIXELS, track: track.checked });
  /** @param {"png" | "svg"} format */
  const download = (format) =>
    button(`Download ${format.toUpperCase()}`, async () => saveBlob(await fetchAs(format), `${link.code}.${format}`), {
      symbol: "download",
    });
  const picture = async () => {
    const src = URL.createObjectURL(await fetchAs("svg"));
    return h("img.qr", { src, alt: `QR code of ${link.shortUrl}`, onload: () => URL.revokeObjectURL(src) });
  };
  const shown = slot(picture);
  openDialog("QR code", () => [
    shown,
    h("p.centred", link.shortUrl),
    h(
      "div.field",
      h("label.check", track, "Count scans apart from taps"),
      h("small", "Adds ?_qr to the code’s address, so that reports can tell print from messages."),
    ),
    h("div.row.centred", download("png"), download("svg")),
  ]);
}
