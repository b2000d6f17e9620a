/** What turns damage aside: reduction, resistance, immunity and evasion. */
import { Field, Select } from "../../lib/controls.js";
import { titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { store } from "../state/store.js";
import { Chips, ListField } from "./chips.js";

/** @import {Energy, Fields, Resistances as Resist} from "../../types.js" */

const EVASIONS = [
  [null, "None"],
  ["evasion", "Evasion"],
  ["improved", "Improved"],
];

/** @param {{resist: Resist, onChange: (resist: Resist) => unknown}} props */
export function Resistances({ resist, onChange }) {
  /** @param {Energy} energy @param {number | null} points */
  const set = (energy, points) =>
    onChange(
      Object.fromEntries(Object.entries({ ...resist, [energy]: points }).filter(([, one]) => one)),
    );
  return html`<fieldset class="resistances">
    <legend>Resists</legend>
    ${store.catalogue?.words.energy.map(
      (
        energy,
      ) => html`<${Field} label=${titled(energy)} min="0" max="10000" placeholder="0" value=${resist[energy]}
        onChange=${(/** @type {number | null} */ points) => set(energy, points)} />`,
    )}
  </fieldset>`;
}

/** Of a creature or a puller. @param {{thing: Fields, change: (fields: Fields) => unknown}} props */
export function Protection({ thing, change }) {
  const words = store.catalogue?.words;
  /** @param {keyof Fields} field */
  const bound = (field) => ({
    value: thing[field],
    on: thing[field],
    onChange: (/** @type {unknown} */ value) => change({ [field]: value }),
  });
  return html`<details>
    <summary>Reduction, resistance, immunity</summary>
    <div class="stack">
      <div class="fields">
        <${ListField} label="Damage reduction" placeholder="5/magic, 2/—" ...${bound("reduction")} />
        <${Select} label="Evasion" options=${EVASIONS} ...${bound("evasion")} />
      </div>
      <${Resistances} resist=${thing.resist ?? {}} onChange=${bound("resist").onChange} />
      <p class="quiet">Immune to</p>
      <${Chips} label="Immune to" words=${words?.immunity} ...${bound("immune")} />
      <p class="quiet">Vulnerable to</p>
      <${Chips} label="Vulnerable to" words=${words?.energy} ...${bound("vulnerable")} />
    </div>
  </details>`;
}
