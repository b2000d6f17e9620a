import { store } from "../state/store.js";

/** What the scene lets a figure be, as a field's attributes. @param {string} record @param {string} field */
export const limitsOf = (record, field) => store.catalogue?.limits[record][field];

/**
 * Gives the props of a control for one field of one item in a list.
 * @template T
 * @param {string} record @param {T[]} items @param {number} n @param {(items: T[]) => unknown} change
 */
export const binder = (record, items, n, change) => (/** @type {keyof T & string} */ field) => ({
  ...limitsOf(record, field),
  value: items[n][field],
  on: items[n][field],
  onChange: (/** @type {unknown} */ value) =>
    change(items.map((item, at) => (at === n ? { ...item, [field]: value } : item))),
});
