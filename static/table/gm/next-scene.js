/** Taking the party on to another scene, at the same table. */

import { useTables } from "../../home/listing.js";
import { Picture, standing, TablePicture } from "../../home/picture.js";
import { Dialog, Icon, Switch } from "../../lib/controls.js";
import { api } from "../../lib/http.js";
import { loadStyles } from "../../lib/lazy.js";
import { homeKey } from "../../lib/remembered.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { getCamera } from "../stage/following.js";
import { everything } from "../stage/framing.js";
import { ownKey, tableId } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";
import { openNextScene } from "./files/dialogs.js";
import { pickFile } from "./files/drops.js";
import { problemOf } from "./files/problems.js";

/** @import {SamplePicture, Traveller} from "../../types.js" */

loadStyles("next-scene");

const MOST_NAMED = 6;

/** @param {Traveller[]} coming */
function roll(coming) {
  const names = coming.slice(0, MOST_NAMED).map(({ name }) => name);
  const others = coming.length - names.length;
  return names.length
    ? `Coming along: ${names.join(", ")}${others ? ` and ${others} more` : ""}`
    : "No piece comes along";
}

export function NextScene() {
  const [pieces, setPieces] = useState(/** @type {Traveller[] | null} */ (null));
  const [chosen, setChosen] = useState(/** @type {Record<string, boolean>} */ ({}));
  const [rested, setRested] = useState(false);
  const [samples, setSamples] = useState(/** @type {Record<string, SamplePicture>} */ ({}));
  const [problem, setProblem] = useState("");
  /** The revision that has the new scene, once the server has named it. */
  const [due, setDue] = useState(/** @type {number | null} */ (null));
  const { tables, more } = useTables(homeKey(), false);
  const arrived = due !== null && store.view.revision >= due;
  const fail = (/** @type {unknown} */ error) => setProblem(problemOf(error));

  useEffect(() => {
    api(`tables/${tableId}/party`, { key: ownKey() }).then(
      (party) => setPieces(party.pieces),
      fail,
    );
    api("samples").then(setSamples, fail);
  }, []);
  useEffect(() => {
    if (!arrived) return;
    closeDialog();
    getCamera()?.frame(everything());
  }, [arrived]);

  const ids = Object.keys(chosen);
  const [bring, leave] = [true, false].map((comes) => ids.filter((id) => chosen[id] === comes));
  const company = { bring, leave, rested };
  const comes = (/** @type {Traveller} */ { id, coming }) => chosen[id] ?? coming;

  /** @param {object} to */
  async function go(to) {
    setDue(Number.POSITIVE_INFINITY);
    const options = { method: "POST", key: ownKey(), body: { ...company, ...to } };
    try {
      setDue((await api(`tables/${tableId}/next`, options)).revision ?? 0);
    } catch (error) {
      setDue(null);
      fail(error);
    }
  }
  const others = tables.filter(({ id, fault }) => id !== tableId && !fault);
  const busy = due !== null;
  return html`<${Dialog} wide title="Next scene" onClose=${closeDialog}>
    <p>Everyone stays at the table. Undo takes it back.</p>
    <${Switch} label="They have rested" on=${rested} onChange=${setRested}
      hint=${rested ? "Wounds and damage are gone, and spells are back." : "If not, they keep their wounds and spent spells."} />
    <details>
      <summary>${pieces ? roll(pieces.filter(comes)) : "Coming along…"}</summary>
      <div class="travellers">
        ${pieces?.map(
          (piece) => html`<${Switch} label=${piece.name} on=${comes(piece)}
            onChange=${(/** @type {boolean} */ on) => setChosen({ ...chosen, [piece.id]: on })} />`,
        )}
      </div>
    </details>
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    ${
      others.length > 0 &&
      html`<h3>As one of your tables stands</h3>
        <div class="scenes">
          ${others.map(
            (table) => html`<button disabled=${busy}
              onClick=${() => go({ table: table.id, key: table.key })}>
              <${TablePicture} table=${table} />${table.name}<span class="quiet">${standing(table)}</span>
            </button>`,
          )}
        </div>`
    }
    ${more}
    <h3>Something new</h3>
    <div class="scenes">
      ${Object.entries(samples).map(
        ([sample, picture]) => html`<button disabled=${busy} onClick=${() => go({ sample })}>
          <span class="picture"><${Picture} ...${picture} /></span>${picture.name}
        </button>`,
      )}
      <button disabled=${busy} onClick=${() => pickFile((file) => openNextScene(file, company))}>
        <span class="picture"><${Icon} name="upload" /></span>A map or a file
      </button>
    </div>
  <//>`;
}
