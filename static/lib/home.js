/** The GM's own place on the server, which holds her tables and her shelf. */

import { api, Refused } from "./http.js";
import { homeKey, knownTables, markListed, recall, remember, rememberHome } from "./remembered.js";

/** @import {OwnHome} from "../types.js" */

const TABLES_AT_ONCE = 50;

/** @param {string} key @returns {Promise<OwnHome | null>} Null if the server knows no such place. */
export const homeWith = (key) =>
  api("home", { key }).catch((error) => {
    if (error instanceof Refused && error.code === "link") return null;
    throw error;
  });

/** @type {Promise<string> | null} */
let finding = null;

/** The key of this browser's place, which is started if there is none. */
export function ownHome() {
  finding ??= findOrStart().finally(() => {
    finding = null;
  });
  return finding;
}

async function findOrStart() {
  const known = homeKey();
  if (known && (await homeWith(known))) return known;
  const { key } = await api("home", { method: "POST" });
  // Another tab may have been quicker.
  if (homeKey() === known) rememberHome(key);
  return homeKey();
}

const unlisted = () => knownTables().filter(({ gm, listed }) => gm && !listed);

/** Where the first version kept her designs. @returns {object[]} */
const oldShelf = () => recall("shelf", []);

export const hasBelongings = () => unlisted().length + oldShelf().length > 0;

/**
 * Hands what only this browser knows of to her place. What the server refuses stays here.
 * @returns {Promise<string>} Why something stayed, if it did.
 */
export async function moveIn() {
  if (!hasBelongings()) return "";
  // A visitor to a shared computer gets no place, and this browser goes on keeping them.
  const key = await ownHome().catch((error) => {
    if (error.code !== "visitor") throw error;
  });
  if (!key) return "";
  const [tables, designs] = [unlisted(), oldShelf()];
  let problem = "";
  /** @param {unknown} error */
  function note(error) {
    if (!(error instanceof Refused)) throw error;
    problem = error.message;
  }
  while (tables.length) {
    const keys = Object.fromEntries(tables.splice(0, TABLES_AT_ONCE).map((t) => [t.id, t.key]));
    const reply = await api("home/tables", { method: "POST", key, body: { keys } }).catch(note);
    for (const id of reply?.listed ?? []) markListed(id, keys[id]);
  }
  for (const figures of designs.reverse()) {
    const body = { figures, format_1: true };
    if (!(await api("home/shelf", { method: "POST", key, body }).catch(note))) continue;
    const left = oldShelf().filter((other) => JSON.stringify(other) !== JSON.stringify(figures));
    remember("shelf", left);
  }
  return problem;
}
