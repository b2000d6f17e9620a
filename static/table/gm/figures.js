/** A form for all of a thing's figures. */

import { OWNER_COLOURS } from "../../art/palette.js";
import { Field, Select, Switch } from "../../lib/controls.js";
import { titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { store } from "../store.js";
import { limitsOf } from "./limits.js";

/** @import {Thing} from "../../types.js" */

const HEALTH = { hp: "Hit points", max_hp: "Full hit points" };
const IN_ORDER = { initiative: "Initiative", initiative_bonus: "Initiative bonus" };

/** @type {Record<string, Record<string, string>>} */
const NUMBERS = {
  vehicle: {
    ...{ width: "Width (squares)", length: "Length (squares)", team_length: "Team (squares)" },
    ...{ max_speed: "Maximum speed", acceleration: "Acceleration", ...HEALTH },
    ...{ hardness: "Hardness", crew_needed: "Crew needed", cmb: "CMB (empty: by size)" },
    ...{ ac: "AC (empty: by size)", base_save: "Base save", altitude: "Altitude (ft)" },
  },
  creature: {
    ...{ ...HEALTH, cmd: "CMD", legs: "Legs", reflex: "Reflex", constitution: "Constitution" },
    ...{ speed: "Speed", driving: "Driving skill", wisdom: "Wisdom modifier" },
    ...{ handling: "Skill to force a team", ...IN_ORDER, altitude: "Altitude (ft)" },
  },
  object: {
    ...{ width: "Width (squares)", height: "Height (squares)", ...HEALTH },
    ...{ hardness: "Hardness", cmd: "CMD", rises: "Rises (ft)" },
  },
  wall: { ...HEALTH, hardness: "Hardness" },
};

/** @type {Record<string, Record<string, string>>} */
const SWITCHES = {
  vehicle: { ram: "Fitted ram", npc: "Only the GM plays it" },
  creature: { trained: "Trained in the driving skill", npc: "Only the GM plays it" },
  object: { solid: "Solid" },
  wall: { door: "A door" },
};

/** @param {string[]} words @returns {[string, string][]} */
export const worded = (words = []) => words.map((word) => [word, titled(word)]);

/** @param {{label: string, words: string[] | undefined, on: string[], onChange: (on: string[]) => void}} props */
export const Chips = ({ label, words = [], on, onChange }) =>
  html`<div class="chips" role="group" aria-label=${label}>
    ${words.map(
      (word) =>
        html`<button type="button" aria-pressed=${on.includes(word)}
          onClick=${() => onChange(on.includes(word) ? on.filter((other) => other !== word) : [...on, word])}>
          ${titled(word)}
        </button>`,
    )}
  </div>`;

/** @param {{thing: Thing, change: (fields: object) => void}} props */
export function Figures({ thing, change }) {
  const { type } = thing;
  const words = store.catalogue?.words ?? {};
  /** @param {string} field */
  const bound = (field) => ({
    value: thing[field],
    on: thing[field],
    onChange: (/** @type {unknown} */ value) => change({ [field]: value }),
  });
  return html`<div class="stack">
    <${Field} label="Name" type="text" required maxlength="80" ...${bound("name")} />
    <div class="fields">
      ${Object.entries(NUMBERS[type])
        .filter(([field]) => thing[field] !== undefined)
        .map(
          ([field, label]) =>
            html`<${Field} label=${label} ...${limitsOf(type, field)} ...${bound(field)} />`,
        )}
      ${(type === "creature" || type === "object") && html`<${Select} label="Size" options=${worded(words.size)} ...${bound("size")} />`}
      ${type === "vehicle" && html`<${Select} label="Travels by" options=${worded(words.travels)} ...${bound("travels")} />`}
      ${"colour" in thing && html`<${Select} label="Colour" options=${[["", "None"], ...worded(Object.keys(OWNER_COLOURS))]} ...${bound("colour")} />`}
      ${type === "creature" && html`<${Field} label="Group" type="text" maxlength="80" ...${bound("group")} />`}
    </div>
    ${type === "vehicle" && html`<${Chips} label="Propulsion" words=${words.propulsion} ...${bound("propulsion")} />`}
    ${type === "creature" && html`<${Chips} label="Feats" words=${words.feat} ...${bound("feats")} />`}
    <div>
      ${Object.entries(SWITCHES[type]).map(([field, label]) => html`<${Switch} label=${label} ...${bound(field)} />`)}
    </div>
    <${Field} label="Note, for you alone" type="text" maxlength="1000" ...${bound("note")} />
  </div>`;
}
