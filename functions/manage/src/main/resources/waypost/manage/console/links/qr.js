import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { saveBlob } from "../lib/files.js";
import { Problem } from "../lib/problem.js";
import { withoutScheme } from "../lib/words.js";
import { button } from "../ui/buttons.js";
import { notice } from "../ui/layout.js";
import { openDialog } from "../ui/modal.js";
import { slot } from "../ui/states.js";
import { linkPath } from "./addresses.js";
import { qrStyle } from "./qr-style.js";

/** @param {Api.Link} link */
export async function qrDialog(link) {
  const style = await qrStyle(() => shown.load(picture));
  /** @param {"png" | "svg"} format */
  const fetchAs = (format) => api.file(linkPath(link, "/qr"), { format, ...style.query() });
  const name = link.code.replaceAll("/", "_");
  /** @param {"png" | "svg"} format */
  const download = (format) =>
    button(`Download ${format.toUpperCase()}`, async () => saveBlob(await fetchAs(format), `${name}.${format}`), {
      symbol: "download",
    });
  const picture = async () => {
    try {
      const src = URL.createObjectURL(await fetchAs("svg"));
      return h("img.qr", { src, alt: `QR code of ${link.shortUrl}`, onload: () => URL.revokeObjectURL(src) });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "would_not_scan")) throw error;
      return notice("warn", `This code would not scan: ${error.message.replace(/^\w+: /, "")}.`);
    }
  };
  const shown = slot(picture);
  openDialog("QR code", () => [
    shown,
    h("p.centred", withoutScheme(link.shortUrl)),
    style.controls,
    h("div.row.centred", download("png"), download("svg")),
  ]);
}
