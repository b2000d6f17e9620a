/** Her tables, fetched a few at a time. */

import { api } from "../lib/http.js";
import { problemOf } from "../table/gm/files/problems.js";
import { html, useEffect, useState } from "../vendor/preact.js";

/** @import {ListedTable} from "../types.js" */

/**
 * @param {string} key Of her place, if she has one.
 * @param {boolean} deleted
 * @param {unknown} [version] When it changes, they are fetched anew.
 */
export function useTables(key, deleted, version) {
  const [list, setList] = useState({ tables: /** @type {ListedTable[]} */ ([]), count: 0 });
  const [wanted, setWanted] = useState({ least: 1 });
  const [problem, setProblem] = useState("");
  useEffect(() => {
    let current = true;
    async function fetchThem() {
      /** @type {Map<string, ListedTable>} */
      const found = new Map();
      for (let skip = 0, count = 1; skip < Math.min(wanted.least, count); ) {
        const reply = await api(`home/tables?deleted=${deleted}&skip=${skip}`, { key });
        for (const table of reply.tables) found.set(table.id, table);
        [skip, count] = [skip + reply.tables.length, reply.count];
        if (!current) return;
        if (skip >= Math.min(wanted.least, count)) setList({ tables: [...found.values()], count });
      }
      setProblem("");
    }
    if (key) fetchThem().catch((error) => current && setProblem(problemOf(error)));
    return () => {
      current = false;
    };
  }, [key, wanted, version]);
  const left = list.count - list.tables.length;
  const more = html`${problem && html`<p class="problem" role="alert">${problem}</p>`}
    ${left > 0 && html`<button class="more" onClick=${() => setWanted({ least: 3 * list.tables.length })}>Show more (${left})</button>`}`;
  return { tables: list.tables, more };
}
