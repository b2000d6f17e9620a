/** A form for all of a thing's figures. */

import { OWNER_COLOURS } from "../../art/palette.js";
import { Field, Select, Switch } from "../../lib/controls.js";
import { html, useId } from "../../vendor/preact.js";
import { store } from "../state/store.js";
import { Attacks } from "./attacks.js";
import { Chips, worded } from "./chips.js";
import { limitsOf } from "./limits.js";
import { Protection } from "./protection.js";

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
    ...{ ...HEALTH, ac: "AC", touch_ac: "Touch AC", flat_footed_ac: "Flat-footed AC" },
    ...{ fortitude: "Fortitude", reflex: "Reflex", will: "Will", cmb: "CMB", reach: "Reach (ft)" },
    ...{
      cmd: "CMD",
      hit_dice: "Hit Dice (empty: by hp)",
      legs: "Legs",
      constitution: "Constitution",
      dexterity: "Dexterity modifier",
      spell_resistance: "Spell resistance",
    },
    ...{ acrobatics: "Acrobatics", jumping: "More when jumping", ride: "Ride" },
    ...{ fly: "Fly speed", swim: "Swim speed", space: "Space (empty: by size)" },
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
    undead: "Undead",
    npc: "Only the GM plays it",
  },
  object: { solid: "Solid" },
  wall: { door: "A door" },
};

/** Fields whose control is part of another one's. @type {Record<string, string>} */
const SHOWN_WITH = { resist: "reduction" };

/** @template T @param {{[field in keyof Fields]?: T}} table */
const rows = (table) => /** @type {[keyof Fields, T][]} */ (Object.entries(table));

/**
 * Without the fields that are in doubt; or, if `doubtful`, only those. A field that is undefined is left out.
 * @param {{thing: Thing, change: (fields: Fields) => unknown, doubts?: Doubt[], doubtful?: boolean,
 *   sections?: {[field in keyof Fields]?: unknown}}} props The sections are controls for more fields.
 */
export function Figures({ thing, change, doubts = [], doubtful = false, sections = {} }) {
  const { type } = thing;
  const words = store.catalogue?.words;
  /** @param {keyof Fields} field @param {unknown} Control @param {object} props */
  function control(field, Control, props) {
    const own = doubts.filter((doubt) => (SHOWN_WITH[doubt.field] ?? doubt.field) === field);
    if (own.length ? !doubtful : doubtful || !has(field)) return null;
    const onChange = (/** @type {unknown} */ value) => change({ [field]: value });
    const shown = html`<${Control} ...${props} value=${thing[field]} on=${thing[field]} onChange=${onChange} />`;
    return doubtful ? html`<${Doubted} doubts=${own}>${shown}<//>` : shown;
  }
  /** A view leaves out an empty list. @param {keyof Fields} field */
  const has = (field) => thing[field] !== undefined || (type === "vehicle" && field in sections);
  return html`<div class="stack">
    ${control("name", Field, { label: "Name", type: "text", required: true, maxlength: 80 })}
    <div class="fields">
      ${rows(NUMBERS[type]).map(([field, label]) => control(field, Field, { label, ...limitsOf(type, field) }))}
      ${(type === "creature" || type === "object") && control("size", Select, { label: "Size", options: worded(words?.size) })}
      ${control("travels", Select, { label: "Travels by", options: worded(words?.travels) })}
      ${control("colour", Select, { label: "Colour", options: [["", "None"], ...worded(Object.keys(OWNER_COLOURS))] })}
      ${control("sort", Field, { label: "Type", type: "text", maxlength: 80, placeholder: "humanoid (elf)" })}
      ${control("sneak", Field, { label: "Sneak attack dice", type: "text", maxlength: 12, placeholder: "None" })}
      ${thing.sneak && control("sneak_bleed", Field, { label: "Sneak attack bleed", type: "text", maxlength: 12, placeholder: "None" })}
      ${type === "creature" && control("group", Field, { label: "Group", type: "text", maxlength: 80 })}
    </div>
    ${rows({ attacks: Attacks, reduction: Protection, ...sections }).map(([field, Section]) => control(field, Section, { thing, change }))}
    ${control("propulsion", Chips, { label: "Propulsion", words: words?.propulsion })}
    ${control("feats", Chips, { label: "Feats", words: words?.feat })}
    ${thing.feats?.some((feat) => feat.endsWith("_driver")) && control("feats_for", Chips, { label: "Driver’s feats only for", words: words?.travels })}
    ${!doubtful && html`<div>${rows(SWITCHES[type]).map(([field, label]) => control(field, Switch, { label }))}</div>`}
    ${control("note", Field, { label: "Note, for you alone", type: "text", maxlength: 1000 })}
  </div>`;
}

/** @param {{doubts: Doubt[], children: unknown}} props */
function Doubted({ doubts, children }) {
  const id = useId();
  return html`<div class="doubted" role="group" aria-labelledby=${id}>
    <div>${children}</div>
    <p id=${id} class="doubt">${doubts.map(({ text }) => text).join(" ")}</p>
  </div>`;
}
