/** The GM lays a hazard as part of the scenery: which, and then its squares. */

import { blockOf, overlap } from "../../board/geometry.js";
import { Portrait } from "../../board/scenery.js";
import { Dialog, Field } from "../../lib/controls.js";
import { hazardLine } from "../../lib/hazards.js";
import { loadStyles } from "../../lib/lazy.js";
import { html, useState } from "../../vendor/preact.js";
import { HazardFields, NEW_HAZARD } from "../powers/hazard-fields.js";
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
const OWN = { kind: "", name: "Hazard", side: 2, hazard: NEW_HAZARD };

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

/** @param {Design} design @param {Block} block @returns {Command} */
function laying({ kind, name, hazard }, block) {
  const { x, y, width = 1, height = 1 } = block;
  return {
    type: "add",
    x: x + Math.floor((width - 1) / 2),
    y: y + Math.floor((height - 1) / 2),
    figures: { type: "object", hp: 1, name, kind, hazard, width, height },
  };
}

/** Its squares are shown first, since it catches whoever is on them, friends too.
 * @param {Design} design @param {Block} [block] */
function lay(design, block) {
  const putAway = () => end("marking");
  const place = () => block && sendCommand(laying(design, block)).then(putAway);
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
    mark: (from, to) => lay(design, blockFor(design, from, to)),
  });
}

export function Hazards() {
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
        <button class="primary" onClick=${() => lay(design)}>Pick its squares</button>`
    }
  <//>`;
}
