/** The front page: the encounters' pictures, and the tables that this browser has opened. */

import { sidesAmong } from "./art/sides.js";
import { bounds, box } from "./board/geometry.js";
import { Defs, Ground, Pieces, stacked } from "./board/scenery.js";
import { Dialog, Form, IconButton } from "./lib/controls.js";
import { api, Refused } from "./lib/http.js";
import { forgetTable, knownTables, rememberTable } from "./lib/remembered.js";
import { problemOf } from "./table/gm/files/problems.js";
import { html, render, useState } from "./vendor/preact.js";

/** @import {KnownTable} from "./lib/remembered.js" */
/** @import {Setting, Thing} from "./types.js" */

/** @param {{setting: Setting, things: Thing[]}} props */
function Picture({ setting, things }) {
  const cast = things.filter(({ type }) => type !== "object").map(({ rect }) => rect);
  const view = cast.length ? bounds(cast, 3) : bounds([[0, 0, 20, 10]]);
  return html`<svg aria-hidden="true" viewBox=${Object.values(box(view)).join(" ")}>
    <${Ground} setting=${setting} extent=${bounds([view], 60)} />
    <${Pieces} things=${stacked(things)} sides=${sidesAmong(things)} />
  </svg>`;
}

const OUTDATED =
  "This browser’s link to the table has been replaced, so the table is still there, unchanged. " +
  "Open it with its new GM link first.";

function OwnTables() {
  const [asking, setAsking] = useState(
    /** @type {{table: KnownTable, to: string} | null} */ (null),
  );
  const [problem, setProblem] = useState("");
  const [outdated, setOutdated] = useState(false);
  const [, redraw] = useState({});
  const tables = knownTables();
  const close = () => {
    setAsking(null);
    setProblem("");
    setOutdated(false);
  };

  /** @param {KnownTable} table @param {string} method @param {{name: string}} [body] */
  async function change(table, method, body) {
    try {
      await api(`tables/${table.id}`, { method, key: table.key, body });
    } catch (error) {
      const code = error instanceof Refused && error.code;
      setOutdated(code === "link");
      if (code === "link") return setProblem(OUTDATED);
      if (code !== "gone" || body) return setProblem(problemOf(error));
    }
    if (body) rememberTable({ ...table, ...body });
    else forgetTable(table.id);
    close();
  }

  /** @param {KnownTable} table */
  const buttons = (table) =>
    table.gm
      ? html`<${IconButton} icon="pencil" label="Rename ${table.name}" class="bare"
            onClick=${() => setAsking({ table, to: "Rename" })} />
          <${IconButton} icon="trash-2" label="Delete ${table.name}" class="bare"
            onClick=${() => setAsking({ table, to: "Delete" })} />`
      : html`<${IconButton} icon="x" label="Forget ${table.name}" class="bare"
          onClick=${() => redraw([forgetTable(table.id)])} />`;

  if (!tables.length) return null;
  return html`<h2>Your tables</h2>
    <ul class="own-tables">
      ${tables.map(
        (table) =>
          html`<li class="panel" key=${table.id}>
            <a class="grow" href="/table/${table.id}#${table.key}">
              <strong>${table.name}</strong><span class="quiet">${table.gm ? "As GM" : "As a player"}</span>
            </a>
            ${buttons(table)}
          </li>`,
      )}
    </ul>
    ${
      asking &&
      html`<${Dialog} title="${asking.to} ${asking.table.name}" onClose=${close}>
        <${Form} class="stack" onSubmit=${(/** @type {{name: string}} */ { name }) =>
          asking.to === "Rename"
            ? change(asking.table, "PATCH", { name })
            : change(asking.table, "DELETE")}>
          ${
            asking.to === "Rename"
              ? html`<label class="field">Name
                  <input name="name" required maxlength="80" autofocus defaultValue=${asking.table.name} />
                </label>`
              : html`<p>Its board, map and history go for good, for every player too.</p>`
          }
          ${problem && html`<p class="problem" role="alert">${problem}</p>`}
          <button class="primary">${asking.to} the table</button>
          ${
            outdated &&
            html`<button type="button" onClick=${() => {
              forgetTable(asking.table.id);
              close();
            }}>Only take it off this list</button>`
          }
        <//>
      <//>`
    }`;
}

render(html`<${OwnTables} />`, /** @type {HTMLElement} */ (document.getElementById("own-tables")));

const samples = await api("samples");
const shared = document.body.appendChild(document.createElement("div"));
render(html`<svg class="unseen" aria-hidden="true"><${Defs} /></svg>`, shared);
for (const frame of document.querySelectorAll("[data-picture]")) {
  render(html`<${Picture} ...${samples[frame.getAttribute("data-picture") ?? ""]} />`, frame);
}
