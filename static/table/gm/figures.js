/** A form for all of a thing's figures. */

import { OWNER_COLOURS } from "../../art/palette.js";
import { Field, Icon, Select, Switch } from "../../lib/controls.js";
import { html, useId } from "../../vendor/preact.js";
import { store } from "../store.js";
import { Chips, worded } from "./chips.js";
import { Attacks, Parts } from "./fighting.js";
import { limitsOf } from "./limits.js";

/** @import {Doubt, Fields, Thing} from "../../types.js" */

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

/** The GM's alone. @type {(keyof Fields)[]} */
const NOT_FOR_PLAYERS = ["npc", "note"];

/**
 * @param {{thing: Thing, change: (fields: Fields) => unknown, doubts?: Doubt[], forPlayer?: boolean,
 *   children?: unknown}} props The children are more fields.
 */
export function Figures({ thing, change, doubts = [], forPlayer, children }) {
  const { type } = thing;
  const words = store.catalogue?.words;
  /** @param {keyof Fields} field @param {unknown} Control @param {object} props */
  function control(field, Control, props) {
    if (thing[field] === undefined || (forPlayer && NOT_FOR_PLAYERS.includes(field))) return null;
    const bound = {
      value: thing[field],
      on: thing[field],
      onChange: (/** @type {unknown} */ value) => change({ [field]: value }),
    };
    const own = doubts.filter((doubt) => doubt.field === field);
    const shown = html`<${Control} ...${props} ...${bound} />`;
    return own.length ? html`<${Doubted} doubts=${own}>${shown}<//>` : shown;
  }
  return html`<div class="stack">
    ${control("name", Field, { label: "Name", type: "text", required: true, maxlength: 80 })}
    <div class="fields">
      ${rows(NUMBERS[type]).map(([field, label]) => control(field, Field, { label, ...limitsOf(type, field) }))}
      ${(type === "creature" || type === "object") && control("size", Select, { label: "Size", options: worded(words?.size) })}
      ${control("travels", Select, { label: "Travels by", options: worded(words?.travels) })}
      ${control("colour", Select, { label: "Colour", options: [["", "None"], ...worded(Object.keys(OWNER_COLOURS))] })}
      ${type === "creature" && control("group", Field, { label: "Group", type: "text", maxlength: 80 })}
      ${children}
    </div>
    ${control("attacks", Attacks, { thing, change })}
    ${control("parts", Parts, { thing, change })}
    ${control("propulsion", Chips, { label: "Propulsion", words: words?.propulsion })}
    ${control("feats", Chips, { label: "Feats", words: words?.feat })}
    <div>${rows(SWITCHES[type]).map(([field, label]) => control(field, Switch, { label }))}</div>
    ${control("note", Field, { label: "Note, for you alone", type: "text", maxlength: 1000 })}
  </div>`;
}

/** @param {{doubts: Doubt[], children: unknown}} props */
function Doubted({ doubts, children }) {
  const id = useId();
  return html`<div class="doubted" role="group" aria-labelledby=${id}>
    <div>${children}</div>
    <div id=${id}>${doubts.map(({ text }) => html`<p><${Icon} name="triangle-alert" />${text}</p>`)}</div>
  </div>`;
}
