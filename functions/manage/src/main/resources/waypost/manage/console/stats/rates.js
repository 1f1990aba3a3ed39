import { h } from "../lib/dom.js";
import { numeral } from "../lib/words.js";
import { table } from "../ui/lists.js";

const RATE = new Intl.NumberFormat(undefined, { style: "percent", minimumFractionDigits: 1 });

/** @typedef {{ recipients: number | null, tapped: number | null, clickRate: number | null }} Rated */

/** @param {number | null} share */
export function rate(share) {
  if (share === null) return "–";
  return share > 0 && share < 0.0005 ? `<${RATE.format(0.001)}` : RATE.format(share);
}

/** @param {number | null} value */
const count = (value) => (value === null ? "–" : numeral(value));

/** @type {Column<Rated>[]} */
export const RATE_COLUMNS = [
  ["Recipients", ({ recipients }) => count(recipients)],
  ["Tapped", ({ tapped }) => count(tapped)],
  ["Click rate", ({ clickRate }) => h("b", rate(clickRate))],
];

/**
 * Variants, or a segment's values. The intervals share one scale, so that an overlap shows.
 * @param {Column<Api.ReportGroup>} name
 * @param {Api.ReportGroup[]} groups
 */
export function groupTable(name, groups) {
  const most = Math.max(...groups.map(({ confidenceInterval }) => confidenceInterval?.high ?? 0));
  /** @param {Api.ReportGroup} group */
  const interval = ({ confidenceInterval: bounds, clickRate }) =>
    bounds && [
      h("span.interval", { "--low": bounds.low / most, "--high": bounds.high / most, "--at": (clickRate ?? 0) / most }),
      h("small", `${rate(bounds.low)} to ${rate(bounds.high)}`),
    ];
  return table(
    [name, ...RATE_COLUMNS, ["95% interval", interval], ["Clicks", ({ clicks }) => numeral(clicks)]],
    groups,
  );
}
