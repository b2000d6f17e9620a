/** Fitting a vehicle with siege engines. */

import { Field, IconButton, Select } from "../../lib/controls.js";
import { plain, titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { store } from "../store.js";
import { binder } from "./fighting.js";
import { COUNT, MODIFIER } from "./limits.js";

/** @import {Bank, Fields, VehicleView} from "../../types.js" */

/** For a new bank. */
const BONUS = 10;

/** @param {{thing: VehicleView, change: (fields: Fields) => unknown}} props */
export function Armament({ thing: { id, banks = [], battery, room = [] }, change }) {
  if (!banks.length && !room.length) return null;
  const crew = Object.values(store.view.things).filter(
    ({ type, aboard }) => type === "creature" && aboard === id,
  );
  /** @param {(typeof room)[number]} place */
  const fit = ([kind, side, count]) =>
    change({
      banks: [
        ...banks,
        {
          kind,
          side,
          count: count > 20 ? 1 : count,
          bonus: BONUS,
          gunner: null,
          ready_in: 0,
          broken: 0,
        },
      ],
    });
  return html`<details>
    <summary>Siege engines</summary>
    ${banks.map((bank, n) => {
      const bound = binder(banks, n, (/** @type {Bank[]} */ banks) => change({ banks }));
      return html`<fieldset class="puller bank">
        <legend><b>${battery[n].name}</b></legend>
        <${Field} label="Engines" required min="1" max="40" ...${bound("count")} />
        <${Field} label="Attack bonus" required ...${MODIFIER} ...${bound("bonus")} />
        <${Field} label="Ready in" ...${COUNT} ...${bound("ready_in")} />
        <${Field} label="Broken" ...${COUNT} max=${bank.count} ...${bound("broken")} />
        <${Select} label="Fired by" options=${[[null, "The driver"], ...crew.map((one) => [one.id, one.name])]} ...${bound("gunner")} />
        <${IconButton} icon="trash-2" label="Remove ${battery[n].name}"
          onClick=${() => change({ banks: banks.filter((other) => other !== bank) })} />
      </fieldset>`;
    })}
    ${
      room.length > 0 &&
      html`<${Select} label="Fit a bank" value=${null} onChange=${fit}
        options=${[[null, "Pick one…"], ...room.map((place) => [place, `${titled(place[1])}: ${plain(place[0])}, up to ${place[2]}`])]} />`
    }
  </details>`;
}
