import { saveBlob } from "../lib/files.js";
import { button } from "../ui/buttons.js";
import { rangeInFileName } from "./range-words.js";

const MAX_SUBJECT_LENGTH = 60;

/** @typedef {(string | number | null | undefined)[][]} Table */
/** @typedef {{ subject: string, report: Figures }} Source what a card shows, which names its file */

/**
 * Saves what a card shows at the moment of the press.
 * @param {string} title the card's
 * @param {() => Source & { part: string, rows: Table }} read
 */
export function csvButton(title, read) {
  const save = () => {
    const { subject, report, part, rows } = read();
    const name = [slug(subject).slice(0, MAX_SUBJECT_LENGTH), slug(part), rangeInFileName(report)].filter(Boolean);
    const text = rows.map((row) => `${row.map(cell).join(",")}\n`).join("");
    saveBlob(new Blob([text], { type: "text/csv;charset=utf-8" }), `${name.join("_")}.csv`);
  };
  const label = `Download ${title} as CSV`;
  return button(null, save, { symbol: "download", look: "quiet square", "aria-label": label, title: label });
}

/** @param {Table[number][number]} value */
function cell(value) {
  const text = disarmed(String(value ?? ""));
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * The rule of the server's Formulas.disarm: an apostrophe goes before what a spreadsheet would run.
 * @param {string} text
 */
function disarmed(text) {
  const start = text.replace(/^[\0- ']+/, "");
  return /^[=@+-]/.test(start) && !/^[+-]\d+(\.\d+)?$/.test(start) ? `'${text}` : text;
}

/** @param {string} text */
function slug(text) {
  return (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").toLowerCase();
}
