/** What the GM can do to the selected thing. */

import { Field, IconButton, Select } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { Abilities, Conditions, EffectControls } from "../effects/controls.js";
import { Damage } from "../effects/damage.js";
import { Chips, worded } from "../figures/chips.js";
import { limitsOf } from "../figures/limits.js";
import { HazardFields } from "../powers/hazard-fields.js";
import { send } from "../state/connection.js";
import { select } from "../state/interaction.js";
import { store, toast } from "../state/store.js";
import { Armament } from "./banks.js";
import { Team } from "./fighting.js";
import { AllFigures } from "./figures.js";
import { keep } from "./shelf.js";
import { ShipControls } from "./ships.js";
import { Side } from "./sides.js";
import { TacticFields } from "./tactic.js";

/** @import {Fields, Thing} from "../../types.js" */

/** @typedef {{thing: Thing, change: (fields: Fields) => unknown}} Props */

/** @param {Thing} thing */
const changing =
  ({ id }) =>
  (/** @type {Fields} */ fields) =>
    send("edit", { id, fields });

/** @param {Thing} thing */
const isActor = ({ type }) => type === "vehicle" || type === "creature";

/** While she prepares, these lead the card: a phone shows little more of it.
 * @param {{thing: Thing}} props */
export function CardSetup({ thing }) {
  const change = changing(thing);
  const deck = thing.type === "creature" && store.view.things[thing.aboard ?? ""];
  return html`<${Handles} thing=${thing} change=${change} />
    ${deck && deck.driver !== thing.id && html`<button onClick=${() => changing(deck)({ driver: thing.id })}>${deck.travels === "land" ? "Drive" : "Pilot"} ${deck.name}</button>`}
    ${
      isActor(thing) &&
      html`<${Orders} thing=${thing} change=${change} />
        <div class="folds">
          <${Allegiance} thing=${thing} change=${change} />
          ${thing.type === "vehicle" && html`<${Armament} thing=${thing} change=${change} />`}
        </div>`
    }`;
}

/** It goes where its rider does, so a tactic of its own would do nothing. @param {string} id */
const isRidden = (id) => Object.values(store.view.things).some(({ mount }) => mount === id);

/** @param {Props} props */
const Orders = ({ thing, change }) =>
  html`<div class="orders">
    ${thing.type === "vehicle" && html`<${Speed} thing=${thing} change=${change} />`}
    ${!(thing.seat || isRidden(thing.id)) && html`<${TacticFields} thing=${thing} />`}
  </div>`;

/** @param {Props} props */
function Handles({ thing: { id, type, hidden }, change }) {
  const copy = () => send("copy", { id }).then((reply) => reply.ok && select(reply.id));
  return html`<div class="row handles">
      ${
        type !== "creature" &&
        html`<${IconButton} icon="rotate-ccw" label="Rotate left" data-repeat onClick=${() => send("rotate", { id, left: true })} />
          <${IconButton} icon="rotate-cw" label="Rotate right" data-repeat onClick=${() => send("rotate", { id })} />`
      }
      <${IconButton} icon="copy" label="Copy" onClick=${copy} />
      <${IconButton} icon="eye-off" label="Hide from players" aria-pressed=${hidden}
        onClick=${() => change({ hidden: !hidden })} />
      <${IconButton} icon="trash-2" label="Remove" onClick=${() => send("remove", { ids: [id] })} />
    </div>`;
}

/** @param {{thing: Thing}} props */
export function CardControls({ thing }) {
  const { type } = thing;
  const words = store.catalogue?.words;
  const [actor, change, inPlay] = [isActor(thing), changing(thing), !store.view.preparing];
  return html`
    ${inPlay && html`<${Handles} thing=${thing} change=${change} />`}
    ${
      thing.hazard
        ? html`<${HazardFields} hazard=${thing.hazard} onChange=${(/** @type {Fields["hazard"]} */ hazard) => change({ hazard })} />`
        : html`<${Damage} thing=${thing} />`
    }
    ${Boolean(thing.lashed_to?.length || thing.hooked?.length) && html`<button onClick=${() => change({ lashed_to: [], hooked: [] })}>End the grapple</button>`}
    ${actor && html`<${EffectControls} thing=${thing} />`}
    <div class="fields">${type === "wall" && html`<${WallFields} thing=${thing} change=${change} />`}</div>
    ${actor && inPlay && html`<${Orders} thing=${thing} change=${change} />`}
    <div class="folds">
      ${type === "creature" && html`<${Conditions} thing=${thing} />`}
      ${
        type === "vehicle" &&
        html`<details>
          <summary>Conditions</summary>
          <${Chips} label="Conditions" words=${words?.mishap} on=${thing.conditions}
            onChange=${(/** @type {Fields["conditions"]} */ conditions) => change({ conditions })} />
        </details>`
      }
      ${actor && inPlay && html`<${Allegiance} thing=${thing} change=${change} />`}
      <${Abilities} thing=${thing} />
      ${Boolean(thing.team?.length) && html`<${Team} thing=${thing} change=${change} />`}
      ${thing.berth && html`<${ShipControls} thing=${thing} change=${change} />`}
      ${type === "vehicle" && inPlay && html`<${Armament} thing=${thing} change=${change} />`}
      <details>
        <summary>All figures</summary>
        <${AllFigures} thing=${thing} change=${change} />
      </details>
      ${type !== "wall" && html`<${Keep} thing=${thing} />`}
    </div>`;
}

/** @param {{thing: Thing}} props */
function Keep({ thing }) {
  /** @param {boolean} asIs */
  async function shelve(asIs) {
    const reply = await keep(thing, asIs);
    toast(
      reply.ok
        ? `${reply.thing.name} is on your shelf, in the palette at all your tables.`
        : reply.message,
    );
  }
  return html`<details>
    <summary>Keep on my shelf</summary>
    ${thing.type === "vehicle" && html`<p class="quiet">With everyone aboard.</p>`}
    <div class="row">
      <button class="grow" onClick=${() => shelve(true)}>As it is now</button>
      <button class="grow" onClick=${() => shelve(false)}>As new</button>
    </div>
  </details>`;
}

const things = () => store.view.things;

/** @param {Props} props */
function Speed({ thing: { speed, top_speed = 0, berth }, change }) {
  const step = berth ? 30 : 5;
  const speeds = Array.from({ length: top_speed / step + 1 }, (_, n) => [
    n * step,
    `${n * step} ft`,
  ]);
  return html`<${Select} label="Speed" value=${speed} options=${speeds}
    onChange=${(/** @type {number} */ speed) => change({ speed })} />`;
}

/** Set once, so it is folded away. @param {Props} props */
function Allegiance({ thing, change }) {
  const { id, type, aboard } = thing;
  const { seats } = store.view;
  const drives = type === "creature" && things()[aboard ?? ""]?.driver === id;
  return html`<details>
    <summary>${type === "vehicle" ? "Driver, side and player" : "Side and player"}</summary>
    <div class="fields">
      ${type === "vehicle" && html`<${Crew} thing=${thing} change=${change} />`}
      ${
        drives &&
        html`<${Field} label="Driving skill" ...${limitsOf("creature", "driving")} value=${thing.driving}
          onChange=${(/** @type {number | null} */ driving) => change({ driving })} />`
      }
      <${Side} thing=${thing} change=${change} />
      <${Select} label="Played by" value=${thing.seat}
        options=${[[null, "The GM"], ...seats.map((seat) => [seat.id, seat.name])]}
        onChange=${(/** @type {string | null} */ seat) => send("assign", { piece: id, seat })} />
    </div>
  </details>`;
}

/** @param {Props} props */
function Crew({ thing, change }) {
  const { id, crew, crew_needed = 0, driver } = thing;
  const riders = Object.values(things()).filter(
    ({ type, aboard }) => type === "creature" && aboard === id,
  );
  /** @param {keyof Fields} field */
  const setter = (field) => (/** @type {unknown} */ value) => change({ [field]: value });
  return html`<${Select} label="Driver" value=${driver} onChange=${setter("driver")}
      options=${[[null, "Nobody"], ...riders.map((rider) => [rider.id, rider.name])]} />
    ${
      driver &&
      html`<${Field} label="Driver’s skill" ...${limitsOf("creature", "driving")} value=${things()[driver]?.driving}
        onChange=${(/** @type {number | null} */ driving) => send("edit", { id: driver, fields: { driving } })} />`
    }
    ${crew_needed > 0 && html`<${Field} label="Crew" ...${limitsOf("vehicle", "crew")} value=${crew} onChange=${setter("crew")} />`}`;
}

/** @param {Props} props */
function WallFields({ thing, change }) {
  const restyle = (/** @type {string} */ kind) => send("restyle", { id: thing.id, kind });
  return html`<${Select} label="Made of" value=${thing.kind} options=${worded(store.catalogue?.walls)} onChange=${restyle} />
    ${
      thing.door &&
      html`<button class="primary" onClick=${() => change({ open: !thing.open })}>
        ${thing.open ? "Close the door" : "Open the door"}
      </button>`
    }`;
}
