/** What this browser keeps between visits. */

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export const recall = (name, otherwise) =>
  JSON.parse(localStorage.getItem(name) ?? "null") ?? otherwise;

/** @param {string} name @param {unknown} value */
export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));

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
