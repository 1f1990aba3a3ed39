import { header } from "../ui/layout.js";
import { statistics } from "./statistics.js";

export default function analyticsPage(_, query) {
  return [
    header("Analytics", { lede: "Clicks on all of the brand’s links." }),
    statistics((action) => action, query, { topLinks: true }),
  ];
}
