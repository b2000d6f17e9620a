/** The fields of one effect. */
import { Field, IconButton, Select, Switch } from "../../lib/controls.js";
import { titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { Chips, worded } from "../figures/chips.js";
import { binder, limitsOf } from "../figures/limits.js";
import { Resistances } from "../figures/protection.js";
import { store } from "../state/store.js";
import { STATS, UNTIL } from "./words.js";

/** @import {Dose, Effect, Energy, Save, SaveKind, StatModifier} from "../../types.js" */
/** @typedef {{effect: Effect, change: (fields: Partial<Effect>) => unknown}} Props */

/** @type {Effect} */
export const BLANK_EFFECT = {
  ...{ name: "", modifiers: [], conditions: [], rounds: null, resist: {}, stops: "" },
  ...{ half_speed: false, safe_falls: false, save: null, repeats: null, fly: 0, temporary_hp: 0 },
  ...{ images: 0, until: null, dice: null, caster_level: 0, saves_late: false, lends_hp: 0 },
  minutes: 0,
};
/** @type {StatModifier} */
const NEW_MODIFIER = { to: "attack", value: 1, type: null, only: null };
const TYPES = worded([
  ...["alchemical", "armour", "circumstance", "competence", "deflection", "dodge", "enhancement"],
  ...[
    "insight",
    "luck",
    "morale",
    "natural_armour",
    "profane",
    "resistance",
    "sacred",
    "shield",
    "size",
  ],
]);
const STYLES = [[null, "Any"], ...worded(["melee", "ranged"])];
const OF_AN_ATTACK = ["attack", "damage", "ac", "concealment", "extra_attack"];
export const SAVES = worded(["fortitude", "reflex", "will"]);

/** Without its name and its rounds. @param {Props} props */
export function EffectFields({ effect, change }) {
  const words = store.catalogue?.words;
  /** @param {keyof Effect} field */
  const bound = (field) => ({
    on: effect[field],
    onChange: (/** @type {unknown} */ value) => change({ [field]: value }),
  });
  const { modifiers, save, repeats } = effect;
  return html`${modifiers.map((_, n) => html`<${ModifierRow} key=${n} n=${n} effect=${effect} change=${change} />`)}
    <button type="button" onClick=${() => change({ modifiers: [...modifiers, NEW_MODIFIER] })}>Add a bonus or a penalty</button>
    <details>
      <summary>Conditions, resistance and more</summary>
      <div class="stack">
        <${Chips} label="Conditions that it gives" words=${words?.condition} ...${bound("conditions")} />
        <div class="row">
          <${Switch} label="Half speed" ...${bound("half_speed")} />
          <${Switch} label="Falls safely" ...${bound("safe_falls")} />
        </div>
        <div class="fields">
          <${SaveFields} label="A save each turn ends it" save=${save} onChange=${bound("save").onChange} />
          <${Field} label="Fly speed" ...${limitsOf("effect", "fly")} ...${bound("fly")} value=${effect.fly} />
          <${Field} label="Temporary hit points" ...${limitsOf("effect", "temporary_hp")} ...${bound("temporary_hp")} value=${effect.temporary_hp}
            onChange=${(/** @type {number} */ points) => change({ temporary_hp: points, lends_hp: effect.lends_hp && points })} />
          <${Select} label="Ends early" options=${[[null, "No"], ...Object.entries(UNTIL).map(([key, words]) => [key, titled(words)])]} ...${bound("until")} value=${effect.until} />
          <${DoseFields} label="Dice each round" dose=${repeats}
            onChange=${(/** @type {Dose} */ dose) => change({ repeats: dose.damage || dose.heals ? dose : null })} />
        </div>
        <${Resistances} resist=${effect.resist} onChange=${bound("resist").onChange} />
      </div>
    </details>`;
}

/** @param {{label: string, save: Save | null, onChange: (save: Save | null) => unknown}} props */
export const SaveFields = ({ label, save, onChange }) =>
  html`<${Select} label=${label} value=${save?.kind ?? null} options=${[[null, "No save"], ...SAVES]}
      onChange=${(/** @type {SaveKind | null} */ kind) => onChange(kind && { dc: 15, half: false, ...save, kind })} />
    ${save && html`<${Field} label="Save DC" required min="0" max="1000" value=${save.dc} onChange=${(/** @type {number} */ dc) => onChange({ ...save, dc })} />`}`;

/** @param {Props & {n: number}} props */
function ModifierRow({ effect: { modifiers }, change, n }) {
  const { to, type } = modifiers[n];
  const bound = binder("statmodifier", modifiers, n, (/** @type {StatModifier[]} */ changed) =>
    change({
      modifiers: changed.map((one) =>
        OF_AN_ATTACK.includes(one.to) ? one : { ...one, only: null },
      ),
    }),
  );
  const types =
    type && !TYPES.some(([word]) => word === type) ? [...TYPES, ...worded([type])] : TYPES;
  return html`<div class="modifier" role="group" aria-label="Modifier ${n + 1}">
    <${Field} label="By" ...${bound("value")} />
    <${Select} label="To" options=${Object.entries(STATS)} ...${bound("to")} />
    <${Select} label="Type" options=${[[null, "None"], ...types]} ...${bound("type")} />
    ${OF_AN_ATTACK.includes(to) ? html`<${Select} label="Attacks" options=${STYLES} ...${bound("only")} />` : html`<span />`}
    <${IconButton} icon="trash-2" label="Remove modifier ${n + 1}" class="bare"
      onClick=${() => change({ modifiers: modifiers.filter((_, at) => at !== n) })} />
  </div>`;
}

/** Damage or healing. @param {{label: string, dose: Dose | null, onChange: (dose: Dose) => unknown}} props */
export function DoseFields({ label, dose, onChange }) {
  const { damage = "", heals = "", energy = null, save = null } = dose ?? {};
  /** @param {string} dice @param {Energy | "heals" | null} kind */
  const set = (dice, kind) =>
    onChange(
      kind === "heals"
        ? { damage: "", heals: dice, energy: null, save }
        : { damage: dice, heals: "", energy: kind, save },
    );
  const [dice, kind] = [damage || heals, heals ? "heals" : energy];
  return html`<${Field} label=${label} type="text" maxlength="12" placeholder="None" value=${dice}
      onChange=${(/** @type {string} */ typed) => set(typed.trim(), heals ? "heals" : energy)} />
    ${
      dice &&
      html`<${Select} label="Of kind" value=${kind}
        options=${[[null, "No energy"], ...worded(store.catalogue?.words.energy), ["heals", "It heals"]]}
        onChange=${(/** @type {Energy | "heals" | null} */ picked) => set(dice, picked)} />`
    }`;
}
