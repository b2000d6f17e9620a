/** What a player can do on the card of a piece of her own. The GM's cards have the same controls. */
import { IconButton, Select } from "../../lib/controls.js";
import { Reload } from "../../lib/lazy.js";
import { titled } from "../../lib/words.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { openTalk } from "../panels/talk.js";
import { loadCatalogue } from "../state/catalogue.js";
import { send } from "../state/connection.js";
import { openPowers } from "../state/on-foot.js";
import { store, update } from "../state/store.js";
import { Damage } from "./damage.js";
import { EditSwitches, GiveEffect } from "./dialog.js";
import { SwitchChip } from "./switches.js";

/** @import {Thing} from "../../types.js" */

/** @param {{thing: Thing}} props */
export function OwnControls({ thing }) {
  const [failed, setFailed] = useState(false);
  useEffect(() => void loadCatalogue().catch(() => setFailed(true)), []);
  if (!store.catalogue)
    return failed ? html`<${Reload} />` : html`<span hidden aria-busy="true" />`;
  return html`<${Damage} thing=${thing} />
    <${EffectControls} thing=${thing} />
    ${(thing.type === "creature" || Boolean(thing.pullers?.length)) && html`<${Conditions} thing=${thing} />`}
    <${Abilities} thing=${thing} />`;
}

/** @param {string} id */
const editSwitches = (id) => update({ dialog: () => html`<${EditSwitches} id=${id} />` });

/** A stat block brings both, so making one is rare. @param {{thing: Thing}} props */
export const Abilities = ({ thing: { id, type } }) =>
  type === "creature" &&
  html`<details>
    <summary>Switches and powers</summary>
    <div class="row tending">
      <button onClick=${() => editSwitches(id)}>Switches…</button>
      <button onClick=${() => openPowers(id)}>Powers…</button>
    </div>
  </details>`;

/** @param {{thing: Thing}} props */
export function EffectControls({ thing }) {
  const { id, type, switches = [] } = thing;
  const give = () => update({ dialog: () => html`<${GiveEffect} thing=${thing} />` });
  return html`${
    switches.length > 0 &&
    html`<div class="chips" role="group" aria-label="Switches">
      ${switches.map((effect) => html`<${SwitchChip} key=${effect.name} creature=${thing} effect=${effect} />`)}
      <${IconButton} icon="pencil" label="Edit the switches" class="bare" onClick=${() => editSwitches(id)} />
    </div>`
  }
    <div class="row tending">
      <button onClick=${give}>Give an effect…</button>
      ${type === "creature" && html`<button onClick=${() => openTalk(id)}>Roll…</button>`}
    </div>`;
}

/** Of a creature, or of one of a vehicle's team. @param {{thing: Thing}} props */
export function Conditions({ thing: { id, marks = [], pullers: team = [] } }) {
  const [picked, pick] = useState(0);
  const puller = Math.min(picked, team.length - 1);
  const own = (team[puller]?.marks ?? marks).map(({ condition }) => condition);
  const pullers = team.length ? [puller] : [];
  return html`<details>
    <summary>${team.length ? "The team’s conditions" : "Conditions"}</summary>
    <div class="stack">
      ${team.length > 1 && html`<${Select} label="Of" value=${puller} options=${team.map(({ name }, n) => [n, name])} onChange=${pick} />`}
      <div class="chips" role="group" aria-label="Conditions">
        ${store.catalogue?.words.condition.map((condition) => {
          const on = own.includes(condition);
          return html`<button aria-pressed=${on}
            onClick=${() => send("set_condition", { id, condition, on: !on, pullers })}>${titled(condition)}</button>`;
        })}
      </div>
    </div>
  </details>`;
}
