import { session } from "../lib/session.js";
import { header } from "../ui/layout.js";
import { statistics } from "./statistics.js";

/** @type {Page} */
export default function analyticsPage() {
  return [
    header("Analytics", {
      lede: "Clicks on all of the brand’s links. Click a row, a country or a bar to look closer.",
    }),
    statistics({ kind: "brand", path: "/stats", name: session.brand?.name ?? "" }),
  ];
}
