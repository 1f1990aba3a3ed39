import { randomKey } from "../lib/api.js";
import { isSame, patchFrom } from "../lib/merge-patch.js";
import { Problem, problemOf } from "../lib/problem.js";
import { valuesIn } from "./fields.js";

/** How a request is refused once it has been carried out. */
const MOVED_ON = [404, 409, 412];

/** What a form holds, measured against what is saved. */
export class Draft {
  #element;
  #options;
  /** The values that need no saving. */
  #saved;
  /** @type {Values | null} The values on their way to the API. */
  #sending = null;
  /** What the API last gave. */
  #stored;
  /** @type {Set<string>} The fields that the form has sent since. */
  #sent = new Set();
  /** @type {Values | null} The values whose warnings the user has seen. */
  #checked = null;
  #key = randomKey();
  /** @type {Values[]} What was sent and never answered, and so may be stored in place of the saved values. */
  #unanswered = [];

  /** @param {HTMLFormElement} element @param {FormOptions} options */
  constructor(element, options) {
    this.#element = element;
    this.#options = options;
    this.#saved = valuesIn(element);
    this.#stored = this.#saved;
  }

  get element() {
    return this.#element;
  }

  isEdited() {
    const stored = this.#sending ? [this.#sending] : [this.#saved, ...this.#unanswered];
    try {
      return Object.keys(patchFrom(stored, valuesIn(this.#element))).length > 0;
    } catch {
      // Text that cannot be read has been typed since.
      return true;
    }
  }

  /**
   * Takes the place of the same form on a page that was drawn again, and goes on from what that one read. If someone
   * else has changed a field meanwhile, it goes on from what it read itself, so that it overwrites nothing unseen.
   * @param {Draft} fresh
   */
  replace(fresh) {
    if (Object.keys(patchFrom([this.#stored], fresh.#saved)).some((name) => !this.#sent.has(name))) return;
    this.#sent.clear();
    this.#options = fresh.#options;
    this.#stored = fresh.#saved;
  }

  /**
   * Sends the values, unless there is something that the user has yet to be told.
   * @returns {Promise<Warnings>} what stopped it
   */
  async submit() {
    const values = valuesIn(this.#element);
    const changes = patchFrom([this.#saved, ...this.#unanswered], values);
    if (!isSame(values, this.#checked)) {
      const warnings = (await this.#options.check?.(values, changes)) ?? [];
      // The user may have pressed Cancel, or left, while the check was on its way.
      if (!this.#element.isConnected) return [];
      this.#checked = values;
      if (warnings.length > 0) return warnings;
    }
    await this.#send(values, changes);
    return [];
  }

  /** The next press shows the warnings again. */
  forgetCheck() {
    this.#checked = null;
  }

  /** @param {Values} values @param {Values} changes */
  async #send(values, changes) {
    this.#sending = values;
    const sent = new Set(this.#sent);
    for (const name of Object.keys(changes)) this.#sent.add(name);
    try {
      await this.#options.onSubmit(values, changes, this.#key);
      this.#saved = values;
      this.#checked = null;
      this.#renewKey();
    } catch (error) {
      this.#sent = sent;
      throw this.#afterRefusal(problemOf(error), values);
    } finally {
      this.#sending = null;
    }
  }

  /** @param {Problem} problem @param {Values} values */
  #afterRefusal(problem, values) {
    if (problem.code === "idempotency_key_reused") {
      this.#renewKey();
      return earlierTry(
        "Your earlier try reached Waypost before you changed the form, though its answer was lost. Look for it in the list, or press again to make another.",
      );
    }
    if (problem.uncertain) this.#unanswered.push(values);
    else if (this.#unanswered.length === 0) this.#renewKey();
    else if (
      MOVED_ON.includes(problem.status) &&
      !problem.field &&
      this.#unanswered.some((sent) => isSame(sent, values))
    ) {
      return earlierTry(
        "Your earlier try seems to have gone through, though its answer was lost, unless someone else acted first. The page now shows how things stand.",
      );
    }
    return problem;
  }

  #renewKey() {
    this.#key = randomKey();
    this.#unanswered = [];
  }
}

/** @param {string} detail */
function earlierTry(detail) {
  return new Problem({ code: "earlier_try", detail });
}
