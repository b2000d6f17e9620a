/** Designing a vehicle, a creature or an object, from scratch or from one of the catalogue's. */

import { Portrait } from "../../board/scenery.js";
import { Dialog, Select } from "../../lib/controls.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { ask } from "../state/connection.js";
import { closeDialog } from "../state/store.js";
import { AllFigures } from "./figures.js";
import { keep } from "./shelf.js";

/** @import {Shelved, Thing} from "../../types.js" */

/** @type {Record<string, object>} */
const SCRATCH = {
  vehicle: {
    ...{ kind: "custom", width: 2, length: 4, team_length: 0, team: [], ac: null, parts: {} },
    ...{ propulsion: ["pushed"], max_speed: 60, acceleration: 20, max_hp: 120 },
  },
  creature: { kind: "person", size: "medium", npc: false, side: "" },
};

/** @param {{models: Thing[], onDone: (kit: Shelved) => void}} props */
export function Custom({ models, onDone }) {
  const { type } = models[0];
  const scratch = { ...models[0], ...SCRATCH[type], name: `Custom ${type}` };
  const [model, setModel] = useState(/** @type {Thing | null} */ (null));
  const [changes, setChanges] = useState({});
  const [drawn, setDrawn] = useState(/** @type {Thing | null} */ (null));
  const [problem, setProblem] = useState("");
  const design = /** @type {Thing} */ ({ ...(model ?? scratch), ...changes, hp: undefined });

  /** The server checks the figures, and works out what is needed to draw them. */
  async function check() {
    const reply = await ask("figures", { ...design, hp: design.max_hp });
    setProblem(reply.ok ? "" : reply.message);
    if (reply.ok) setDrawn(reply.thing);
    return reply.ok && reply.thing;
  }
  useEffect(() => void check(), [model, changes]);

  async function finish() {
    const thing = await check();
    if (!thing) return;
    const kept = await keep(thing);
    if (!kept.ok) return setProblem(kept.message);
    onDone(kept);
  }

  return html`<${Dialog} wide title="A custom ${type}" onClose=${closeDialog}>
    <div class="drawing-board">
      <${Select} label="Start from" value=${model}
        options=${[[null, "Scratch"], ...models.map((own) => [own, own.name])]}
        onChange=${(/** @type {Thing | null} */ picked) => {
          setModel(picked);
          setChanges({});
        }} />
      ${drawn && html`<${Portrait} thing=${drawn} />`}
    </div>
    <${AllFigures} thing=${design}
      change=${(/** @type {object} */ fields) => setChanges((old) => ({ ...old, ...fields }))} />
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    <button class="primary" onClick=${finish}>Keep it and place it</button>
  <//>`;
}
