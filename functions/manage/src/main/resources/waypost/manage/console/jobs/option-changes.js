import { filledIn, valuesIn } from "../ui/fields.js";

/** @typedef {ReturnType<typeof optionChanges>} OptionChanges */

/**
 * Follows what the user changes among a page's options after a file was checked.
 * @param {Element} options
 */
export function optionChanges(options) {
  let checked = valuesIn(options);
  return {
    /** The changes as fields of a request to check the file again, with what to call once that has begun. Null if none. */
    pending() {
      const now = valuesIn(options);
      const before = new Map(Object.entries(checked));
      const changed = Object.entries(now).filter(([name, value]) => value !== before.get(name));
      if (changed.length === 0) return null;
      const clear = changed.filter(([, value]) => value === null).map(([name]) => name);
      return {
        fields: { ...filledIn(Object.fromEntries(changed)), clear },
        settle() {
          checked = now;
        },
      };
    },
  };
}
