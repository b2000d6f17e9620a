/** The GM's controls for what fights and is hit: damage by kind and part, and teams. */

import { Field, Form, Select } from "../../lib/controls.js";
import { html, useState } from "../../vendor/preact.js";
import { Chips } from "../figures/chips.js";
import { binder, limitsOf } from "../figures/limits.js";
import { Protection } from "../figures/protection.js";
import { send } from "../state/connection.js";
import { store } from "../state/store.js";

/** @import {Fields, PartName, Puller, Sent, Thing} from "../../types.js" */

/** @typedef {NonNullable<Sent.Harm["kind"]>} DamageKind */
/** @typedef {{thing: Thing, change: (fields: Fields) => unknown}} Props */

/** @type {Record<DamageKind, string>} */
const KINDS = {
  ...{ melee: "Melee", ranged: "Ranged", siege: "Siege engine", fire: "Fire", acid: "Acid" },
  ...{ electricity: "Electricity", cold: "Cold", sonic: "Sonic", force: "Force" },
  ...{ positive: "Positive", negative: "Negative", energy: "Other energy" },
  ...{ impact: "A fall or a crash", exact: "Exact, past all defences" },
};

/** @param {{thing: Thing}} props */
export function Damage({ thing: { id, type, fittings = [], pullers = [], ...figures } }) {
  // The kind matters to a creature only if something of hers turns damage aside.
  const { reduction = [], immune = [], vulnerable = [], resist = {}, effects = [] } = figures;
  const guarded = [reduction, immune, vulnerable, Object.keys(resist), effects].some(
    (list) => list.length,
  );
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
      <input class="grow" name="amount" type="number" ...${limitsOf(type, "max_hp")} placeholder="Hit points"
        aria-label="Hit points to take or give" onFocus=${() => setBegun(true)} />
      <button name="sign" value="1">Damage</button>
      <button name="sign" value="-1">Heal</button>
    <//>
    ${
      (type !== "creature" || guarded) &&
      (begun || (type === "creature" && reduction.length > 0)) &&
      html`<div class="fields">
        <${Select} label="Kind of damage" value=${kind} options=${Object.entries(KINDS)} onChange=${setKind} />
        ${parts.length > 1 && html`<${Select} label="To" value=${place} options=${parts.map(({ name }, n) => [n, name])} onChange=${setPlace} />`}
      </div>`
    }`;
}

/** @param {Props} props */
export function Team({ thing: { id, team = [] }, change }) {
  return html`<details>
    <summary>The team</summary>
    ${team.map(({ name }, puller) => {
      const bound = binder("puller", team, puller, (/** @type {Puller[]} */ team) =>
        change({ team }),
      );
      return html`<fieldset class="member">
        <legend><b>${name}</b></legend>
        <${Field} label="Hit points" ...${bound("hp")} />
        <${Field} label="AC" ...${bound("ac")} />
        <${Field} label="Reflex" ...${bound("reflex")} />
        <details class="whole-row">
          <summary>Its conditions</summary>
          <${Chips} label="Conditions" words=${store.catalogue?.words.condition} ...${bound("conditions")} />
        </details>
        <div class="whole-row">
          <${Protection} thing=${team[puller]}
            change=${(/** @type {Fields} */ fields) => change({ team: team.map((one, n) => (n === puller ? /** @type {Puller} */ ({ ...one, ...fields }) : one)) })} />
        </div>
        <button aria-label="Cut ${name} loose" onClick=${() => send("unhitch", { id, puller })}>Cut loose</button>
      </fieldset>`;
    })}
  </details>`;
}
