import { humanise } from "./words.js";

/** The API's problem details, or a failure to reach it, which has status 0. */
export class Problem extends Error {
  /** Whether the request may have taken effect all the same, since an answer to it was lost. */
  uncertain = false;

  /** @param {{ status?: number, code?: string, detail: string, field?: string | null }} details */
  constructor({ status = 0, code = "", detail, field = null }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.field = field;
  }

  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }

  /** The message without the API's name for the field at fault. */
  get advice() {
    return this.field ? this.message.replace(`${this.field}: `, "") : this.message;
  }
}

/**
 * Anything but a Problem is a fault of the console, and also goes to the browser's log.
 * @param {unknown} error
 */
export function problemOf(error) {
  if (error instanceof Problem) return error;
  reportError(error);
  return new Problem({ status: 500, detail: `The console failed: ${error instanceof Error ? error.message : error}` });
}

/** @param {unknown} error */
export function messageOf(error) {
  const { field, advice, message } = problemOf(error);
  return field && advice !== message ? `${humanise(field)}: ${advice}` : message;
}
