/** Damage by kind and part, healing, and temporary hit points. */

import { Form, inputOf, Select } from "../../lib/controls.js";
import { html, useState } from "../../vendor/preact.js";
import { limitsOf } from "../figures/limits.js";
import { send } from "../state/connection.js";

/** @import {PartName, Sent, Thing} from "../../types.js" */

/** @typedef {NonNullable<Sent.Harm["kind"]>} DamageKind */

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
    sign === "0"
      ? send("give_temporary_hp", { id, amount: Number(amount) })
      : send("harm", { id, amount: Number(amount) * Number(sign), kind, part, puller });
  /** What she types takes the place of the last amount. @param {Event} event */
  function begin(event) {
    inputOf(event).select();
    setBegun(true);
  }
  return html`<${Form} class="row harm" onSubmit=${harm}>
      <input class="grow" name="amount" type="number" inputmode="numeric" ...${limitsOf(type, "max_hp")} placeholder="Points"
        aria-label="Hit points to take or give" onFocus=${begin} />
      <button name="sign" value="1">Damage</button>
      <button name="sign" value="-1">Heal</button>
      ${type === "creature" && html`<button name="sign" value="0" title="Temporary hit points">Temp</button>`}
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
