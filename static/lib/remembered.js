/** What this browser keeps between visits. */

/** What it refuses to keep lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether it will outlast the page. */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
  return !unsaved.has(name);
}

/** @typedef {{id: string, key: string, name: string, gm: boolean}} KnownTable */

/** The tables that this browser has opened, latest first. @returns {KnownTable[]} */
export const knownTables = () => recall("tables", []);

/** A GM's link is kept even when this browser also joins as a player. @param {KnownTable} table */
export function rememberTable(table) {
  const old = knownTables().find(({ id }) => id === table.id);
  const kept = old?.gm && !table.gm ? { ...old, name: table.name } : table;
  remember("tables", [kept, ...knownTables().filter(({ id }) => id !== table.id)]);
}

/** @param {string} id */
export const forgetTable = (id) =>
  remember(
    "tables",
    knownTables().filter((table) => table.id !== id),
  );

/** The fewest rounds in which this browser has passed each. @returns {Record<string, number>} */
export const passedLessons = () => recall("lessons", {});

/** @param {string} lesson @param {number} rounds */
export const rememberPass = (lesson, rounds) =>
  remember("lessons", { ...passedLessons(), [lesson]: rounds });
