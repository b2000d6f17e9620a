/** What this browser keeps between visits. Where it may store nothing, that lasts for one page. */

/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether it outlasts the page. */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unstored.delete(name);
    return true;
  } catch {
    unstored.set(name, JSON.stringify(value));
    return false;
  }
}

export const canStore = remember("stores", true);

/** The key of the GM's own place, or nothing. @returns {string} */
export const homeKey = () => recall("home", "") || history.state?.home || "";

/** The page's entry in the history outlasts a reload, and needs no storage. @param {string} key */
export function rememberHome(key) {
  if (!remember("home", key)) history.replaceState({ home: key }, "");
}

/** With the GM's links of its tables. */
export function forgetHome() {
  rememberHome("");
  remember(
    "tables",
    knownTables().filter(({ listed }) => !listed),
  );
}

/** Without storage, it has to go from page to page in the address's fragment. */
export const keyToCarry = () => (canStore ? "" : homeKey());

export const frontPage = () => (keyToCarry() ? `/#${keyToCarry()}` : "/");

const [fragment, carried] = location.hash.split("~");
if (carried) {
  history.replaceState(history.state, "", fragment);
  if (!canStore) rememberHome(carried);
}

/** @typedef {{id: string, key: string, name: string, gm: boolean, listed?: boolean}} KnownTable
 *   One that is `listed` is in her place on the server too. */

/** The tables that this browser has opened, latest first. @returns {KnownTable[]} */
export const knownTables = () => recall("tables", []);

/** A GM's link is kept even when this browser also joins as a player. @param {KnownTable} table */
export function rememberTable(table) {
  const old = knownTables().find(({ id }) => id === table.id);
  const kept = old?.gm && !table.gm ? { ...old, name: table.name } : table;
  remember("tables", [kept, ...knownTables().filter(({ id }) => id !== table.id)]);
}

/** @param {string} id @param {string} key */
export const markListed = (id, key) =>
  remember(
    "tables",
    knownTables().map((one) => (one.id === id && one.key === key ? { ...one, listed: true } : one)),
  );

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
