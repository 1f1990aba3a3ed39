import { randomKey } from "../lib/api.js";
import { isSame, patchBetween } from "../lib/merge-patch.js";
import { Problem, problemOf } from "../lib/problem.js";
import { valuesIn } from "./fields.js";

/** What a form holds, measured against what is saved. */
export class Draft {
  #element;
  #options;
  /** The values that need no saving. */
  #saved;
  /** @type {Values | null} The values on their way to the API. */
  #sending = null;
  /** @type {Values | null} What the API last gave. Null after the form's own save, whose result may be spelled otherwise. */
  #stored;
  /** @type {Values | null} The values whose warnings the user has seen. */
  #checked = null;
  #key = randomKey();
  /** Whether a request with the key may have made something. */
  #keyMayBeUsed = false;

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
    try {
      return Object.keys(patchBetween(this.#sending ?? this.#saved, valuesIn(this.#element))).length > 0;
    } catch {
      // Text that cannot be read has been typed since.
      return true;
    }
  }

  /**
   * Takes the place of the same form on a page that was drawn again, and saves against that one's version. If someone
   * else has changed a field meanwhile, it keeps its own version, so that the API refuses to overwrite what it never showed.
   * @param {Draft} fresh
   */
  replace(fresh) {
    if (this.#stored && !isSame(this.#stored, fresh.#saved)) return;
    this.#options = fresh.#options;
    this.#stored = fresh.#saved;
  }

  /**
   * Sends the values, unless there is something that the user has yet to be told.
   * @returns {Promise<Warnings>} what stopped it
   */
  async submit() {
    const values = valuesIn(this.#element);
    const changes = patchBetween(this.#saved, values);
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
    const stored = this.#stored;
    this.#sending = values;
    this.#stored = null;
    try {
      await this.#options.onSubmit(values, changes, this.#key);
      this.#saved = values;
      this.#checked = null;
      this.#renewKey();
    } catch (error) {
      this.#stored ??= stored;
      throw this.#afterRefusal(problemOf(error));
    } finally {
      this.#sending = null;
    }
  }

  /** @param {Problem} problem */
  #afterRefusal(problem) {
    const reused = problem.code === "idempotency_key_reused";
    this.#keyMayBeUsed ||= problem.uncertain;
    if (reused || !this.#keyMayBeUsed) this.#renewKey();
    if (!reused) return problem;
    return new Problem({
      code: problem.code,
      detail:
        "Your earlier try reached Waypost before you changed the form, though its answer was lost. Look for it in the list, or press again to make another.",
    });
  }

  #renewKey() {
    this.#key = randomKey();
    this.#keyMayBeUsed = false;
  }
}
