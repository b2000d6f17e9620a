/** Picking a hazard, and then its squares. */

import { blockOf, overlap } from "../../board/geometry.js";
import { Portrait } from "../../board/scenery.js";
import { Dialog, Field, Select, Switch } from "../../lib/controls.js";
import { hazardLine } from "../../lib/hazards.js";
import { loadStyles } from "../../lib/lazy.js";
import { titled } from "../../lib/words.js";
import { html, useState } from "../../vendor/preact.js";
import { sendCommand } from "../state/connection.js";
import { begin, end } from "../state/interaction.js";
import { closeDialog, store, update } from "../state/store.js";

/** @import {Catalogue, Command, Hazard, Rect} from "../../types.js" */

/** @typedef {{kind: string, name: string, side: number, hazard: Hazard}} Design */
/** @typedef {ReturnType<typeof blockOf>} Block */

loadStyles("on-foot");

const MOST_NAMED = 5;

const catalogue = () => /** @type {Catalogue} */ (store.catalogue);

/** @type {Design} */
const OWN = {
  ...{ kind: "", name: "Hazard", side: 2 },
  hazard: {
    dc: 15,
    rounds: null,
    damage: "",
    energy: null,
    difficult: false,
    trips: true,
    holds: false,
    repeats: false,
  },
};

/** A tap gives its usual size, and a drag any block.
 * @param {Design} design @param {number[]} from @param {number[]} to */
function blockFor({ side }, from, to) {
  if (String(from) !== String(to)) return blockOf(from, to);
  const corner = from.map((at) => at - Math.floor((side - 1) / 2));
  return blockOf(
    corner,
    corner.map((at) => at + side - 1),
  );
}

/** @param {Design} design @param {Block} block @param {string} [id] @returns {Command} */
function laying({ kind, name, hazard }, block, id) {
  if (id) return { type: "place_hazard", id, name, kind, block, hazard };
  const { x, y, width = 1, height = 1 } = block;
  return {
    type: "add",
    x: x + Math.floor((width - 1) / 2),
    y: y + Math.floor((height - 1) / 2),
    figures: { type: "object", hp: 1, name, kind, hazard, width, height },
  };
}

/** Its squares are shown first, since it catches whoever is on them, friends too.
 * @param {Design} design @param {string} [id] @param {Block} [block] */
function lay(design, id, block) {
  const putAway = () => end("marking");
  const place = () => block && sendCommand(laying(design, block, id)).then(putAway);
  /** @type {Rect | undefined} */
  const marked = block && [block.x, block.y, block.width ?? 1, block.height ?? 1];
  const under = Object.values(store.view.things)
    .filter(({ conditions, rect }) => conditions && marked && overlap(rect, marked))
    .map(({ name }) => name);
  const others = under.length > MOST_NAMED ? ` and ${under.length - MOST_NAMED} more` : "";
  const label = block
    ? `${design.name} covers ${under.slice(0, MOST_NAMED).join(", ") || "nobody"}${others}. Tap elsewhere to move it.`
    : `Tap where ${design.name} goes, or drag over its squares.`;
  const dock = () => html`<p class="grow" role="status">${label}</p>
    <button onClick=${putAway}>Cancel</button>
    <button class="primary" disabled=${!block || Boolean(store.unconfirmed)} onClick=${place}>Place it</button>`;
  update({ dialog: null, selected: null });
  begin({
    kind: "marking",
    marked,
    dock,
    mark: (from, to) => lay(design, id, blockFor(design, from, to)),
  });
}

/** @param {string} [id] */
export const hazardDialog = (id) => () => html`<${Hazards} id=${id} />`;

/** @param {{id?: string}} props */
function Hazards({ id }) {
  const [design, setDesign] = useState(/** @type {Design | null} */ (null));
  const stock = catalogue().hazards.map(
    (thing) =>
      thing.hazard && {
        thing,
        design: { kind: thing.kind, name: thing.name, side: thing.rect[2], hazard: thing.hazard },
      },
  );
  return html`<${Dialog} title="Place a hazard" onClose=${closeDialog}>
    <div class="hazards">
      ${stock.map(
        (one) =>
          one &&
          html`<button aria-pressed=${design?.kind === one.design.kind} onClick=${() => setDesign(one.design)}>
            <${Portrait} thing=${{ ...one.thing, name: "", hazard: { ...one.design.hazard, rounds: null } }} />${one.design.name}
          </button>`,
      )}
      <button aria-pressed=${design?.kind === ""} onClick=${() => setDesign(OWN)}>My own</button>
    </div>
    ${
      design &&
      html`<details key=${design.kind} open=${!design.kind}>
          <summary>${hazardLine(design.hazard) || "Its figures"}</summary>
          <div class="stack">
            <${Field} label="Name" type="text" required maxlength="80" value=${design.name}
              onChange=${(/** @type {string} */ name) => setDesign({ ...design, name })} />
            <${HazardFields} hazard=${design.hazard} onChange=${(/** @type {Hazard} */ hazard) => setDesign({ ...design, hazard })} />
          </div>
        </details>
        <button class="primary" onClick=${() => lay(design, id)}>Pick its squares</button>`
    }
  <//>`;
}

/** @param {{hazard: Hazard, onChange: (hazard: Hazard) => unknown}} props */
export function HazardFields({ hazard, onChange }) {
  /** @param {keyof Hazard} field */
  const bound = (field) => ({
    value: hazard[field],
    on: hazard[field],
    onChange: (/** @type {unknown} */ value) => onChange({ ...hazard, [field]: value }),
  });
  return html`<div class="fields">
      <${Field} label="Reflex DC" required min="0" max="1000" ...${bound("dc")} />
      <${Field} label="Rounds (empty: it stays)" min="1" max="10000" ...${bound("rounds")} />
      <${Field} label="Damage dice" type="text" maxlength="12" placeholder="None" ...${bound("damage")} />
      <${Select} label="Energy" options=${[[null, "None"], ...catalogue().words.energy.map((word) => [word, titled(word)])]} ...${bound("energy")} />
    </div>
    <div class="row">
      <${Switch} label="Trips" ...${bound("trips")} />
      <${Switch} label="Holds" ...${bound("holds")} />
      <${Switch} label="Difficult" ...${bound("difficult")} />
    </div>`;
}
