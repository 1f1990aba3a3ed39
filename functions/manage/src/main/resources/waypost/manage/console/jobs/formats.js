import { select } from "../ui/fields.js";

/** @type {Choice[]} */
const FORMATS = [
  ["xlsx", "Excel workbook (xlsx)"],
  ["excel-csv", "CSV for Excel"],
  ["csv", "Plain CSV, for programs"],
];

/**
 * The choice of a result's format.
 * @param {string} label
 * @param {Api.Job["resultFormat"]} [value]
 */
export const formatField = (label, value = "xlsx") => select("resultFormat", label, FORMATS, { value });
