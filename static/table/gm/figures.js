/** A form for all of a thing's figures. */

import { OWNER_COLOURS } from "../../art/palette.js";
import { Field, Select, Switch } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { store } from "../store.js";
import { Chips, worded } from "./chips.js";
import { Attacks, Parts } from "./fighting.js";
import { limitsOf } from "./limits.js";

/** @import {Fields, Thing} from "../../types.js" */

/** @typedef {Record<Thing["type"], {[field in keyof Fields]?: string}>} Labels */

const HEALTH = { hp: "Hit points", max_hp: "Full hit points" };
const IN_ORDER = { initiative: "Initiative", initiative_bonus: "Initiative bonus" };

/** @type {Labels} */
const NUMBERS = {
  vehicle: {
    ...{ width: "Width (squares)", length: "Length (squares)", team_length: "Team (squares)" },
    ...{ max_speed: "Maximum speed", acceleration: "Acceleration", ...HEALTH },
    ...{ hardness: "Hardness", crew_needed: "Crew needed", cmb: "CMB (empty: by size)" },
    ...{ ac: "AC (empty: by size)", base_save: "Base save", altitude: "Altitude (ft)" },
  },
  creature: {
    ...{ ...HEALTH, ac: "AC", touch_ac: "Touch AC", cmb: "CMB", reach: "Reach (ft)" },
    ...{
      acrobatics: "Acrobatics",
      ride: "Ride",
      cmd: "CMD",
      legs: "Legs",
      reflex: "Reflex",
      constitution: "Constitution",
    },
    ...{ speed: "Speed", driving: "Driving skill", wisdom: "Wisdom modifier" },
    ...{ handling: "Skill to force a team", ...IN_ORDER, altitude: "Altitude (ft)" },
  },
  object: {
    ...{ width: "Width (squares)", height: "Height (squares)", ...HEALTH },
    ...{ hardness: "Hardness", ac: "AC", cmd: "CMD", rises: "Rises (ft)" },
  },
  wall: { ...HEALTH, hardness: "Hardness", ac: "AC" },
};

/** @type {Labels} */
const SWITCHES = {
  vehicle: { ram: "Fitted ram", npc: "Only the GM plays it" },
  creature: {
    trained: "Trained in the driving skill",
    caster: "Casts spells",
    npc: "Only the GM plays it",
  },
  object: { solid: "Solid" },
  wall: { door: "A door" },
};

/** @param {Labels["wall"]} labels */
const rows = (labels) => /** @type {[keyof Fields, string][]} */ (Object.entries(labels));

/** @param {{thing: Thing, change: (fields: Fields) => unknown}} props */
export function Figures({ thing, change }) {
  const { type } = thing;
  const words = store.catalogue?.words;
  /** @param {keyof Fields} field */
  const bound = (field) => ({
    value: thing[field],
    on: thing[field],
    onChange: (/** @type {unknown} */ value) => change({ [field]: value }),
  });
  return html`<div class="stack">
    <${Field} label="Name" type="text" required maxlength="80" ...${bound("name")} />
    <div class="fields">
      ${rows(NUMBERS[type])
        .filter(([field]) => thing[field] !== undefined)
        .map(
          ([field, label]) =>
            html`<${Field} label=${label} ...${limitsOf(type, field)} ...${bound(field)} />`,
        )}
      ${(type === "creature" || type === "object") && html`<${Select} label="Size" options=${worded(words?.size)} ...${bound("size")} />`}
      ${type === "vehicle" && html`<${Select} label="Travels by" options=${worded(words?.travels)} ...${bound("travels")} />`}
      ${"colour" in thing && html`<${Select} label="Colour" options=${[["", "None"], ...worded(Object.keys(OWNER_COLOURS))]} ...${bound("colour")} />`}
      ${type === "creature" && html`<${Field} label="Group" type="text" maxlength="80" ...${bound("group")} />`}
    </div>
    ${type === "creature" && html`<${Attacks} thing=${thing} change=${change} />`}
    ${type === "vehicle" && html`<${Parts} thing=${thing} change=${change} />`}
    ${type === "vehicle" && html`<${Chips} label="Propulsion" words=${words?.propulsion} ...${bound("propulsion")} />`}
    ${type === "creature" && html`<${Chips} label="Feats" words=${words?.feat} ...${bound("feats")} />`}
    <div>
      ${rows(SWITCHES[type]).map(([field, label]) => html`<${Switch} label=${label} ...${bound(field)} />`)}
    </div>
    <${Field} label="Note, for you alone" type="text" maxlength="1000" ...${bound("note")} />
  </div>`;
}
