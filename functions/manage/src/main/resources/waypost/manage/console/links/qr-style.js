import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { sideBySide } from "../ui/fields.js";

const PRINT_PIXELS = 2048;

/**
 * The controls for how QR codes are drawn, and the query that they come to. The browser remembers a brand's colours.
 * @param {() => void} [onChange]
 */
export async function qrStyle(onChange) {
  const hasLogo = (await api.get("/brand/logo")).image !== null;
  const color = colorInput("color", "#000000");
  const background = colorInput("background", "#ffffff");
  const logo = h("input", { type: "checkbox", checked: hasLogo, disabled: !hasLogo });
  const track = h("input", { type: "checkbox", checked: true });
  const controls = h(
    "div.stack",
    { onchange: () => onChange?.() },
    sideBySide(h("label.check", color, "Colour"), h("label.check", background, "Background")),
    h(
      "div.field",
      h("label.check", logo, "Put the logo in the middle"),
      !hasLogo && h("small", "An admin can upload one under Settings."),
    ),
    h(
      "div.field",
      h("label.check", track, "Count scans apart from taps"),
      h("small", "Adds ?_qr to the code’s address, so that reports can tell print from messages."),
    ),
  );
  const query = () => ({
    size: PRINT_PIXELS,
    color: color.value,
    background: background.value,
    logo: logo.checked,
    track: track.checked,
  });
  return { controls, query };
}

/** @param {string} name @param {string} usual */
function colorInput(name, usual) {
  const key = `waypost.qr.${session.brand?.id}.${name}`;
  const input = h("input.swatch", { type: "color" });
  input.value = localStorage.getItem(key) ?? usual;
  input.addEventListener("change", () => localStorage.setItem(key, input.value));
  return input;
}
