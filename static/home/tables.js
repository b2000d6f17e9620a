/** The front page's lists: her tables, the deleted ones, and those that only this browser knows. */

import { Dialog, Form, IconButton } from "../lib/controls.js";
import { api } from "../lib/http.js";
import { forgetTable, knownTables } from "../lib/remembered.js";
import { problemOf } from "../table/gm/files/problems.js";
import { html, useState } from "../vendor/preact.js";
import { useTables } from "./listing.js";
import { day, standing, TablePicture } from "./picture.js";

/** @import {ListedTable, OwnHome} from "../types.js" */

/** @typedef {{home: OwnHome, refresh: () => Promise<unknown>}} Props */

const FAULTS = {
  link: "Its GM link was renewed elsewhere. Open the new one, and it is back.",
  damaged: "It is damaged. A backup or an export may have it.",
};

/** @param {ListedTable} table */
const nameOf = ({ id, name }) =>
  name ?? (knownTables().find((known) => known.id === id)?.name || "A table");

/** Runs one change at a time, and keeps what went wrong. @param {Props["refresh"]} refresh */
export function useChange(refresh) {
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  /** @param {() => Promise<unknown>} request @returns {Promise<boolean>} Whether it was made. */
  async function change(request) {
    if (busy) return false;
    setBusy(true);
    const failure = await request()
      .then(refresh)
      .then(() => "", problemOf);
    setProblem(failure);
    setBusy(false);
    return !failure;
  }
  const shown = problem && html`<p class="problem" role="alert">${problem}</p>`;
  return { change, problem: shown };
}

/**
 * @param {{verb: string, name: string, request: (fields: Record<string, string>) => Promise<unknown>,
 *   refresh: Props["refresh"], onClose: () => void, children: unknown}} props
 */
function Ask({ verb, name, request, refresh, onClose, children }) {
  const { change, problem } = useChange(refresh);
  const submit = async (/** @type {Record<string, string>} */ fields) =>
    void ((await change(() => request(fields))) && onClose());
  return html`<${Dialog} title="${verb} ${name}" onClose=${onClose}>
    <${Form} class="stack" onSubmit=${submit}>
      ${children}${problem}
      <button class="primary">${verb} the table</button>
    <//>
  <//>`;
}

/** @param {OwnHome} home @param {string} id @param {string} [query] */
const remove = ({ key }, id, query = "") =>
  api(`home/tables/${id}${query}`, { method: "DELETE", key });

/** @param {Props} props */
export function Tables({ home, refresh }) {
  const { tables, more } = useTables(home.key, false, home);
  const { change, problem } = useChange(refresh);
  const [dialog, setDialog] = useState(/** @type {unknown} */ (null));
  const shared = { refresh, onClose: () => setDialog(null) };

  /** @param {ListedTable} table */
  function card(table) {
    const { id, key, fault } = table;
    const name = nameOf(table);
    const rename = html`<${Ask} verb="Rename" name=${name} ...${shared}
      request=${(/** @type {object} */ body) => api(`tables/${id}`, { method: "PATCH", key, body })}>
      <label class="field">Name
        <input name="name" required maxlength="80" autofocus defaultValue=${name} />
      </label>
    <//>`;
    const trash = html`<${Ask} verb="Delete" name=${name} ...${shared} request=${() => remove(home, id)}>
      <p>It closes for every player too. You can bring it back for 30 days.</p>
    <//>`;
    const copy = () =>
      change(() => api(`home/tables/${id}/copy`, { method: "POST", key: home.key }));
    return html`<li key=${id}>
      <a href=${fault ? undefined : `/table/${id}#${key}`}>
        <${TablePicture} table=${table} /><strong>${name}</strong>
      </a>
      <div class="row heading">
        <span class="quiet grow">${fault ? FAULTS[fault] : standing(table)}</span>
        ${
          !fault &&
          html`<${IconButton} icon="pencil" label="Rename ${name}" class="bare" onClick=${() => setDialog(rename)} />
            <${IconButton} icon="copy" label="Copy ${name}" class="bare" onClick=${copy} />`
        }
        ${
          fault === "link"
            ? html`<${IconButton} icon="x" label="Forget ${name}" class="bare" onClick=${() => change(() => remove(home, id))} />`
            : html`<${IconButton} icon="trash-2" label="Delete ${name}" class="bare" onClick=${() => setDialog(trash)} />`
        }
      </div>
    </li>`;
  }
  return html`${problem}${tables.length > 0 && html`<ul class="own-tables">${tables.map(card)}</ul>`}${more}${dialog}`;
}

/** @param {Props} props */
export function Deleted({ home, refresh }) {
  const { tables, more } = useTables(home.key, true, home);
  const { change, problem } = useChange(refresh);
  const [dialog, setDialog] = useState(/** @type {unknown} */ (null));

  /** @param {ListedTable} table */
  function row(table) {
    const { id, until } = table;
    const name = nameOf(table);
    const restore = () => api(`home/tables/${id}/restore`, { method: "POST", key: home.key });
    const erase = html`<${Ask} verb="Erase" name=${name} refresh=${refresh} onClose=${() => setDialog(null)}
      request=${() => remove(home, id, "?for_good")}>
      <p>Its board, map and history go for good.</p>
    <//>`;
    return html`<li class="panel" key=${id}>
      <span class="grow"><strong>${name}</strong>${until && html`<span class="quiet">Kept until ${day(until)}</span>`}</span>
      <button aria-label="Bring back ${name}" onClick=${() => change(restore)}>Bring back</button>
      <${IconButton} icon="trash-2" label="Erase ${name}" class="bare" onClick=${() => setDialog(erase)} />
    </li>`;
  }
  return html`${problem}<ul class="plain-tables">${tables.map(row)}</ul>${more}${dialog}`;
}

/** Those that she has joined as a player, and any that the server would not list. */
export const localTables = () => knownTables().filter(({ listed }) => !listed);

/** @param {{refresh: Props["refresh"]}} props */
export const LocalTables = ({ refresh }) =>
  localTables().length > 0 &&
  html`<ul class="plain-tables">
    ${localTables().map(
      ({ id, key, name, gm }) =>
        html`<li class="panel" key=${id}>
          <a class="grow" href="/table/${id}#${key}">
            <strong>${name}</strong><span class="quiet">${gm ? "As GM, by a link that only this browser keeps" : "As a player"}</span>
          </a>
          <${IconButton} icon="x" label="Forget ${name}" class="bare" onClick=${() => {
            forgetTable(id);
            refresh();
          }} />
        </li>`,
    )}
  </ul>`;
