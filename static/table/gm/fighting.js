/** The GM's controls for what fights and is hit: damage by kind, parts, teams and attacks. */

import { Field, Form, IconButton, Select, Switch } from "../../lib/controls.js";
import { html, useState } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { attackLine } from "../dock/target.js";
import { store } from "../store.js";
import { Chips, worded } from "./chips.js";
import { COUNT, HIT_POINTS, MODIFIER } from "./limits.js";

/** @import {Attack, DamageKind, Fields, PartName, Puller, Thing} from "../../types.js" */

/** @typedef {{thing: Thing, change: (fields: Fields) => unknown}} Props */

/** @type {Record<DamageKind, string>} */
const KINDS = {
  ...{ melee: "Melee", ranged: "Ranged", siege: "Siege engine", fire: "Fire", acid: "Acid" },
  ...{ electricity: "Electricity", energy: "Other energy", exact: "Exact, past hardness" },
};

/** @param {{thing: Thing}} props */
export function Damage({ thing: { id, type, fittings = [], pullers = [] } }) {
  const [kind, setKind] = useState(/** @type {DamageKind} */ ("melee"));
  const [place, setPlace] = useState(0);
  const [begun, setBegun] = useState(false);
  /** @type {{name: string, part: PartName, puller?: number}[]} */
  const parts = [
    { name: "Hull", part: "hull" },
    ...fittings,
    ...pullers.map(({ name }, puller) => ({ name, part: /** @type {const} */ ("puller"), puller })),
  ];
  const { part, puller } = parts[place] ?? parts[0];
  /** @param {Record<string, string>} fields */
  const harm = ({ amount, sign }) =>
    send("harm", { id, amount: Number(amount) * Number(sign), kind, part, puller });
  return html`<${Form} class="row" onSubmit=${harm}>
      <input class="grow" name="amount" type="number" ...${HIT_POINTS} min="1" placeholder="Hit points"
        aria-label="Hit points to take or give" onFocus=${() => setBegun(true)} />
      <button name="sign" value="1">Damage</button>
      <button name="sign" value="-1">Heal</button>
    <//>
    ${
      type !== "creature" &&
      begun &&
      html`<div class="fields">
        <${Select} label="Kind of damage" value=${kind} options=${Object.entries(KINDS)} onChange=${setKind} />
        ${parts.length > 1 && html`<${Select} label="To" value=${place} options=${parts.map(({ name }, n) => [n, name])} onChange=${setPlace} />`}
      </div>`
    }`;
}

/**
 * Gives the props of a control for one field of one item in a list.
 * @template T
 * @param {T[]} items @param {number} n @param {(items: T[]) => unknown} change
 */
export const binder = (items, n, change) => (/** @type {keyof T} */ field) => ({
  value: items[n][field],
  on: items[n][field],
  onChange: (/** @type {unknown} */ value) =>
    change(items.map((item, at) => (at === n ? { ...item, [field]: value } : item))),
});

/** @param {Props} props */
export function Team({ thing: { id, team = [] }, change }) {
  return html`<details>
    <summary>The team</summary>
    ${team.map(({ name }, puller) => {
      const bound = binder(team, puller, (/** @type {Puller[]} */ team) => change({ team }));
      return html`<fieldset class="puller">
        <legend><b>${name}</b></legend>
        <${Field} label="Hit points" ...${HIT_POINTS} ...${bound("hp")} />
        <${Field} label="AC" required ...${MODIFIER} ...${bound("ac")} />
        <${Field} label="Reflex" required ...${MODIFIER} ...${bound("reflex")} />
        <${Chips} label="Conditions" words=${["prone", "dazed", "stunned"]} ...${bound("conditions")} />
        <button aria-label="Cut ${name} loose" onClick=${() => send("unhitch", { id, puller })}>Cut loose</button>
      </fieldset>`;
    })}
  </details>`;
}

/** @type {Attack} */
const NEW_ATTACK = {
  ...{ name: "Attack", bonus: 0, damage: "1d6", range: 0, threat: 20, multiplier: 2 },
  ...{ energy: null, touch: false, siege: false },
};

/** @param {Props} props */
export function Attacks({ thing: { attacks = [] }, change }) {
  const energies = [[null, "None"], ...worded(store.catalogue?.words.energy)];
  return html`<div class="attacks">
    ${attacks.map((attack, n) => {
      const bound = binder(attacks, n, (/** @type {Attack[]} */ attacks) => change({ attacks }));
      return html`<details key=${n}>
        <summary>${attackLine(attack)}</summary>
        <div class="fields">
          <${Field} label="Weapon" type="text" maxlength="80" ...${bound("name")} />
          <${Field} label="Attack bonus" required ...${MODIFIER} ...${bound("bonus")} />
          <${Field} label="Damage dice" type="text" required maxlength="12" ...${bound("damage")} />
          <${Field} label="Range (0: melee)" ...${COUNT} ...${bound("range")} />
          <${Field} label="Threatens from" required min="1" max="20" ...${bound("threat")} />
          <${Field} label="Critical multiplier" required min="1" max="10" ...${bound("multiplier")} />
          <${Select} label="Energy" options=${energies} ...${bound("energy")} />
        </div>
        <div class="row">
          <${Switch} label="Touch" ...${bound("touch")} />
          <${Switch} label="Siege" ...${bound("siege")} />
          <${IconButton} icon="trash-2" label="Remove this attack"
            onClick=${() => change({ attacks: attacks.filter((other) => other !== attack) })} />
        </div>
      </details>`;
    })}
    <button type="button" onClick=${() => change({ attacks: [...attacks, NEW_ATTACK] })}>Add an attack</button>
  </div>`;
}

/** @param {Props} props */
export function Parts({ thing: { hp, parts, fittings = [] }, change }) {
  const inPlay = hp !== undefined;
  return fittings.map(({ part: which, name }) => {
    const part = which === "device" ? parts?.device : parts?.propulsion;
    if (!(parts && part)) return null;
    const bound = binder([part], 0, ([changed]) =>
      change({ parts: { ...parts, [which]: changed } }),
    );
    return html`<fieldset class="puller">
      <legend><b>${name}</b></legend>
      ${inPlay && html`<${Field} label="Left" ...${HIT_POINTS} ...${bound("hp")} />`}
      <${Field} label=${inPlay ? "Of" : "Its hit points"} ...${HIT_POINTS} min="1" ...${bound("max_hp")} />
      <${Field} label="Its hardness" ...${COUNT} ...${bound("hardness")} />
    </fieldset>`;
  });
}
