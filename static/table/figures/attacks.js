import { attackLine } from "../../lib/attacks.js";
import { Field, IconButton, Select, Switch } from "../../lib/controls.js";
import { signed } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { store } from "../state/store.js";
import { ListField, worded } from "./chips.js";
import { binder } from "./limits.js";

/** @import {Attack, Fields, Thing} from "../../types.js" */

/** @type {Attack} */
const NEW_ATTACK = {
  ...{ name: "Attack", bonus: 0, damage: "1d6", range: 0, threat: 20, multiplier: 2 },
  ...{ energy: null, touch: false, siege: false, again: [], routine: null, extra: [] },
  ...{ qualities: [], increments: 10, from_prone: false, reach: null, plus: "" },
  ...{ automatic: false, wounds: true, bleed: "", bow: null },
};

const BOW = [
  [null, "By its name"],
  [true, "Yes"],
  [false, "No"],
];

/** What is no number is sent as it is, for the server to refuse. @param {string} text */
const numbersIn = (text) =>
  (text.replace(/[−–]/g, "-").match(/[^\s/,]+/g) ?? []).map(
    (one) => Number(one) || (/^[+-]?0$/.test(one) ? 0 : one),
  );
/** @param {Attack["extra"][0]} dice */
const extraText = ({ damage, energy }) => [damage, energy].filter(Boolean).join(" ");
/** The server says if either word is wrong. @param {string} text Such as "1d6 fire". */
function extraDice(text) {
  const [, damage, energy = null] = text.match(/^(.*?)(?:\s+([a-z]{2,}))?$/i) ?? [];
  return { damage, energy };
}

/** @param {{thing: Thing, change: (fields: Fields) => unknown}} props */
export function Attacks({ thing: { attacks = [] }, change }) {
  const energies = [[null, "None"], ...worded(store.catalogue?.words.energy)];
  return html`<div class="attacks">
    ${attacks.map((attack, n) => {
      const bound = binder("attack", attacks, n, (/** @type {Attack[]} */ attacks) =>
        change({ attacks }),
      );
      return html`<details key=${n}>
        <summary>${attackLine(attack)}</summary>
        <div class="fields">
          <${Field} label="Weapon" type="text" maxlength="80" ...${bound("name")} />
          <${Field} label="Attack bonus" ...${bound("bonus")} />
          <${Field} label="Later blows" type="text" maxlength="100" placeholder="+6/+1"
            value=${attack.again.map(signed).join("/")}
            onChange=${(/** @type {string} */ text) => bound("again").onChange(numbersIn(text))} />
          <${Field} label="Damage dice" type="text" required maxlength="12" ...${bound("damage")} />
          <${Field} label="Range (0: melee)" ...${bound("range")} />
          <${Field} label="Threatens from" ...${bound("threat")} />
          <${Field} label="Critical multiplier" ...${bound("multiplier")} />
          <${Select} label="Energy" options=${energies} ...${bound("energy")} />
          <${ListField} label="Extra dice" placeholder="1d6 fire" value=${attack.extra.map(extraText)}
            onChange=${(/** @type {string[]} */ list) => bound("extra").onChange(list.map(extraDice))} />
          <${ListField} label="Qualities" placeholder="magic, slashing" ...${bound("qualities")} />
          <${Field} label="Full attack’s number" placeholder="Its own" ...${bound("routine")} />
          ${
            attack.range
              ? html`<${Field} label="Range increments" ...${bound("increments")} />`
              : html`<${Field} label="Its reach (ft)" placeholder="Hers" ...${bound("reach")} />`
          }
          ${attack.range > 0 && html`<${Select} label="A bow, for Manyshot" options=${BOW} ...${bound("bow")} />`}
          <${Field} label="Bleed" type="text" maxlength="12" placeholder="None" ...${bound("bleed")} />
          <${Field} label="A hit also does" type="text" maxlength="80" placeholder="grab" ...${bound("plus")} />
        </div>
        <div class="row">
          <${Switch} label="Touch" ...${bound("touch")} />
          <${Switch} label="No roll" ...${bound("automatic")} />
          <${Switch} label="Siege" ...${bound("siege")} />
          ${attack.range > 0 && html`<${Switch} label="Shot lying down" ...${bound("from_prone")} />`}
          <${IconButton} icon="trash-2" label="Remove this attack"
            onClick=${() => change({ attacks: attacks.filter((other) => other !== attack) })} />
        </div>
      </details>`;
    })}
    <button type="button" onClick=${() => change({ attacks: [...attacks, NEW_ATTACK] })}>Add an attack</button>
  </div>`;
}
