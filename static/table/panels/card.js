/** The selected thing's card. The GM's controls go in as children. */

import { Portrait } from "../../board/scenery.js";
import { IconButton } from "../../lib/controls.js";
import { hazardLine } from "../../lib/hazards.js";
import { plain, signed, titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { Skill } from "../dock/offers.js";
import { Remedy } from "../dock/remedy.js";
import { attackLine } from "../dock/target.js";
import { send } from "../state/connection.js";
import { pickHazard } from "../state/on-foot.js";
import { isMine, store, update } from "../state/store.js";

/** @import {Thing, VehicleView} from "../../types.js" */

/** @param {Thing} thing @returns {[string, unknown][]} */
function figures(thing) {
  const { defences: own, speed, top_speed, cmd, reflex, hardness, altitude, driving } = thing;
  /** @type {[string, unknown][]} */
  const all = [
    ["Speed", top_speed ? `${speed}/${top_speed}` : speed],
    ["Accel.", thing.thrust],
    ["AC", own?.ac ?? thing.ac],
    ["Touch", own?.touch_ac ?? thing.touch_ac],
    ["Saves", own && signed(own.saves)],
    ["CMD", own?.cmd ?? (thing.solid ? undefined : cmd)],
    ["Reflex", reflex === undefined ? reflex : signed(reflex)],
    ["Driving", typeof driving === "number" ? signed(driving) : undefined],
    ["Hardness", hardness],
    ["Crew", thing.crew_needed ? `${thing.crew}/${thing.crew_needed}` : undefined],
    ["Altitude", altitude || undefined],
  ];
  if (thing.hazard) return [];
  return all
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, String(value).replace("-", "−")]);
}

/** @param {Thing} thing */
function sortOf({ type, size, solid, door, open, state, hazard }) {
  if (hazard) return hazardLine(hazard);
  if (!solid && type !== "wall") return `${titled(size ?? "")} ${type}`;
  if (state === "destroyed") return "Rubble";
  return door && open ? "Open" : "Solid";
}

/** @param {{thing: Thing, children?: unknown}} props */
export function Card({ thing, children }) {
  const { things, seats, role } = store.view;
  const { hp, max_hp, state, sinks_in } = thing;
  const about = [
    sortOf(thing),
    thing.mode?.toLowerCase(),
    thing.type === "vehicle" &&
      (things[thing.driver ?? ""] ? `${things[thing.driver ?? ""].name} drives` : "no driver"),
    things[thing.aboard ?? ""] && `aboard ${things[thing.aboard ?? ""].name}`,
    things[thing.mount ?? ""] && `rides ${things[thing.mount ?? ""].name}`,
    thing.side,
    seats.find(({ id }) => id === thing.seat)?.name,
  ];
  const troubles = [
    state !== "sound" && state !== "damaged" && state,
    ...(thing.conditions ?? []).map(plain),
    sinks_in ? `sinks in ${sinks_in} rounds` : thing.adrift?.[0],
    thing.pullers?.some(({ down }) => down) && "team down",
    things[thing.grappler ?? ""] && `${things[thing.grappler ?? ""].name} has hold of the driver`,
    ...(thing.lashed_to ?? []).map((id) => `grappled with ${things[id]?.name}`),
    thing.runaway && "out of control",
  ].filter(Boolean);
  return html`<section class="thing-card panel" aria-label="Selected: ${thing.name}">
    <div class="card-heading">
      ${thing.type !== "wall" && html`<${Portrait} thing=${thing} />`}
      <div class="grow">
        <h2>${thing.name}</h2>
        <p class="quiet">${about.filter(Boolean).join(" · ")}</p>
      </div>
      <${IconButton} icon="x" label="Close the card" class="bare" onClick=${() => update({ selected: null })} />
    </div>
    ${troubles.length > 0 && html`<p class="bad"><b>${titled(troubles.join(", "))}</b></p>`}
    ${
      hp !== undefined &&
      !thing.hazard &&
      html`<div class="health ${state}">
        <progress value=${Math.max(hp, 0)} max=${max_hp} aria-label="Hit points" />
        <b>${hp}/${max_hp} hp</b>
      </div>`
    }
    ${thing.type === "vehicle" && html`<${PartsLeft} vehicle=${thing} />`}
    <dl class="figures">
      ${figures(thing).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
    </dl>
    ${thing.attacks?.map((attack) => html`<p class="quiet">${attackLine(attack)}</p>`)}
    ${thing.battery?.map((bank) => html`<p class="quiet">${bankLine(bank)}</p>`)}
    ${thing.defences && html`<p class="quiet">${thing.defences.cover}.</p>`}
    ${
      role === "player" &&
      thing.free &&
      html`<button onClick=${() => send("take", { piece: thing.id })}>Play ${thing.name}</button>`
    }
    ${
      role === "player" &&
      isMine(thing) &&
      html`<button onClick=${() => send("give_back", { piece: thing.id })}>Give back ${thing.name}</button>`
    }
    ${thing.type === "vehicle" && html`<${Remedy} vehicle=${thing} />`}
    ${thing.type === "creature" && isMine(thing) && html`<${ReinsButton} creature=${thing} />`}
    ${thing.mount && isMine(thing) && html`<button onClick=${() => send("dismount", { id: thing.id })}>Dismount</button>`}
    ${
      role === "player" &&
      isMine(thing) &&
      html`<button onClick=${() => pickHazard(thing.driver ?? thing.id)}>Place a hazard…</button>`
    }
    ${children}
  </section>`;
}

/** @param {import("../../types.js").BankLooks} bank */
function bankLine({ name, count, damage, range, ready_in, broken, gunner }) {
  const notes = [
    ready_in ? `ready in ${ready_in} round${ready_in > 1 ? "s" : ""}` : "loaded",
    broken && `${broken} broken`,
    gunner && `${store.view.things[gunner]?.name} fires`,
  ];
  return `${name}${count > 1 ? ` ×${count}` : ""} (${damage}, ${range} ft): ${notes.filter(Boolean).join(", ")}`;
}

/** With their hit points, for those who may know them. @param {{vehicle: VehicleView}} props */
function PartsLeft({ vehicle: { fittings, pullers, parts, team } }) {
  const rows = [
    ...pullers.map(({ name, down }, n) => ({ name, state: down ? "down" : "", part: team?.[n] })),
    ...fittings.map(({ name, state, part }) => ({
      name,
      state: state === "sound" ? "" : state,
      part: part === "device" ? parts?.device : parts?.propulsion,
    })),
  ].filter(({ state, part }) => state || part);
  if (!rows.length) return null;
  return html`<ul class="parts-left" aria-label="Parts">
    ${rows.map(({ name, state, part }) => {
      const figures = part && `${part.hp}/${part.max_hp}`;
      const grave = state !== "damaged" && state;
      return html`<li class=${grave ? "bad" : ""}>${name} <b>${[figures, figures ? grave : state].filter(Boolean).join(" ")}</b></li>`;
    })}
  </ul>`;
}

/** Out of her turn, as out of combat, or for the GM to hand the reins over. @param {{creature: Thing}} props */
function ReinsButton({ creature: { id, aboard, driving, feats } }) {
  const vehicle = store.view.things[aboard ?? ""];
  if (!vehicle || vehicle.driver === id) return null;
  const command = { type: "take_reins", id, driving, feats };
  const open = () => update({ dialog: () => html`<${Skill} command=${command} />` });
  return html`<button onClick=${open}>Take control</button>`;
}
