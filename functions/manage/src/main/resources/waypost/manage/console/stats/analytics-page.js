import { header } from "../ui/layout.js";
import { statistics } from "./statistics.js";

/** @type {Page} */
export default function analyticsPage(_, query) {
  return [
    header("Analytics", { lede: "Clicks on all of the brand’s links." }),
    statistics("/stats", query, { topLinks: "/stats/links" }),
  ];
}
