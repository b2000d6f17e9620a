/** The selected thing's card. The GM's controls go in as children. */

import { attackLine } from "../../lib/attacks.js";
import { IconButton } from "../../lib/controls.js";
import { hazardLine } from "../../lib/hazards.js";
import { lazy } from "../../lib/lazy.js";
import { plain, signed, summed, titled } from "../../lib/words.js";
import { html, useEffect, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { Skill } from "../dock/offers.js";
import { Remedy } from "../dock/remedy.js";
import { EffectList } from "../effects/list.js";
import { FromTheBlock } from "../paste/unplayed.js";
import { CardPicture } from "../portraits/dialog.js";
import { uncover } from "../stage/following.js";
import { send } from "../state/connection.js";
import { openPowers } from "../state/on-foot.js";
import { isMine, store, update } from "../state/store.js";

/** @import {Figures, Thing, VehicleView} from "../../types.js" */

const OwnControls = lazy(() => import("../effects/controls.js"), "OwnControls");

/** @typedef {[name: string, value: unknown, sum?: string]} Figure */

/** As her conditions and effects leave it, with the sum if they change it.
 * @param {Thing} thing @param {string} name @param {Exclude<keyof Figures, "speed" | "temporary_hp">} field @returns {Figure} */
function standing(thing, name, field) {
  const terms = thing.now?.[field] ?? [];
  const value = terms.length ? terms.reduce((sum, [, one]) => sum + one, 0) : thing[field];
  const isSave = !["ac", "touch_ac", "cmd"].includes(field) && typeof value === "number";
  return [name, isSave ? signed(value) : value, terms.length > 1 ? summed(terms) : undefined];
}

/** @param {Thing} thing @returns {Figure[]} */
function figures(thing) {
  const { defences: own, speed, top_speed, hardness, altitude, driving, now } = thing;
  const slowed =
    now && now.speed !== speed ? `${speed} without her conditions and effects` : undefined;
  /** @type {Figure[]} */
  const all = [
    ["Speed", top_speed ? `${speed}/${top_speed}` : (now?.speed ?? speed), slowed],
    ["Fly", thing.fly || undefined],
    ["Swim", thing.swim || undefined],
    ["Accel.", thing.thrust],
    own ? ["AC", own.ac] : standing(thing, "AC", "ac"),
    own ? ["Touch", own.touch_ac] : standing(thing, "Touch", "touch_ac"),
    ["Saves", own && signed(own.saves)],
    own || thing.solid ? ["CMD", own?.cmd] : standing(thing, "CMD", "cmd"),
    standing(thing, "Fort", "fortitude"),
    standing(thing, "Reflex", "reflex"),
    standing(thing, "Will", "will"),
    ["Driving", typeof driving === "number" ? signed(driving) : undefined],
    ["Hardness", hardness],
    ["Crew", thing.crew_needed ? `${thing.crew}/${thing.crew_needed}` : undefined],
    ["Altitude", altitude || undefined],
  ];
  if (thing.hazard) return [];
  return all
    .filter(([, value]) => value !== undefined)
    .map(([name, value, sum]) => [name, String(value).replace("-", "−"), sum]);
}

/** Such as "DR 5/magic; resists fire 10". @param {Thing} thing */
function protections({ reduction = [], resist = {}, immune = [], vulnerable = [], ...more }) {
  const lists = {
    DR: reduction,
    resists: Object.entries(resist).map((one) => one.join(" ")),
    "immune to": immune.map(plain),
    "vulnerable to": vulnerable,
  };
  const words = [
    ...Object.entries(lists).map(([head, list]) => list.length > 0 && `${head} ${list.join(", ")}`),
    more.evasion && (more.evasion === "improved" ? "improved evasion" : "evasion"),
    more.spell_resistance && `SR ${more.spell_resistance}`,
    more.sneak &&
      `sneak attack ${more.sneak}${more.sneak_bleed ? ` plus ${more.sneak_bleed} bleed` : ""}`,
  ];
  return words.filter(Boolean).join("; ");
}

/** @param {Thing["marks"]} marks */
const conditionsOf = (marks = []) =>
  marks.filter(({ condition }) => condition).map(({ name }) => name.toLowerCase());

/** @param {Thing} thing */
function sortOf({ type, size, solid, door, open, state, hazard }) {
  if (hazard) return hazardLine(hazard);
  if (!solid && type !== "wall") return `${titled(size ?? "")} ${type}`;
  if (state === "destroyed") return "Rubble";
  return door && open ? "Open" : "Solid";
}

/** @param {{thing: Thing, setup?: unknown, children?: unknown}} props `setup` goes above the figures. */
export function Card({ thing, setup, children }) {
  const { things, seats, role } = store.view;
  const { hp, max_hp, state, sinks_in } = thing;
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void panel.current?.scrollTo(0, 0), [thing.id]);
  useEffect(() => void (panel.current && uncover(thing, panel.current)), [thing.id]);
  const temporary = thing.now?.temporary_hp ?? thing.temporary_hp;
  const caster = things[thing.driver ?? ""] ?? thing;
  const deck = things[thing.aboard ?? ""];
  const about = [
    sortOf(thing),
    thing.mode?.toLowerCase(),
    thing.type === "vehicle" &&
      (things[thing.driver ?? ""] ? `${things[thing.driver ?? ""].name} drives` : "no driver"),
    deck &&
      `${deck.driver !== thing.id ? "aboard" : deck.berth ? "pilots" : "drives"} ${deck.name}`,
    things[thing.mount ?? ""] && `rides ${things[thing.mount ?? ""].name}`,
    thing.side,
    seats.find(({ id }) => id === thing.seat)?.name,
  ];
  const troubles = [
    state !== "sound" && state !== "damaged" && state,
    ...(thing.type === "vehicle" ? thing.conditions.map(plain) : conditionsOf(thing.marks)),
    sinks_in ? `sinks in ${sinks_in} rounds` : thing.adrift?.[0],
    ...(thing.pullers ?? []).map(({ name, plight }) => plight && `${name} ${plight}`),
    things[thing.grappler ?? ""] && `${things[thing.grappler ?? ""].name} has hold of the driver`,
    ...(thing.lashed_to ?? []).map((id) => `grappled with ${things[id]?.name}`),
    ...(thing.hooked ?? []).map((id) => `hooked to ${things[id]?.name}`),
    typeof thing.burning === "number" && "on fire",
    (thing.crew ?? Infinity) < (thing.crew_needed ?? 0) && "short of crew",
    thing.runaway && "out of control",
  ].filter(Boolean);
  return html`<section ref=${panel} class="thing-card panel" aria-label="Selected: ${thing.name}">
    <div class="card-heading">
      ${thing.type !== "wall" && html`<${CardPicture} thing=${thing} />`}
      <div class="grow">
        <h2>${thing.name}</h2>
        <p class="quiet">${about.filter(Boolean).join(" · ")}</p>
      </div>
      <${IconButton} icon="x" label="Close the card" class="bare" onClick=${() => update({ selected: null })} />
    </div>
    ${troubles.length > 0 && html`<p class="bad"><b>${titled(troubles.join(", "))}</b></p>`}
    ${setup}
    ${
      hp !== undefined &&
      !thing.hazard &&
      html`<div class="health ${state}">
        <progress value=${Math.max(hp, 0)} max=${max_hp} aria-label="Hit points" />
        <b>${hp}/${max_hp} hp</b>
        ${Boolean(temporary) && html`<span>+${temporary} ${thing.effects?.some((one) => one.lends_hp && one.temporary_hp === temporary) ? "while raging" : "temporary"}</span>`}
        ${Boolean(thing.temporary_hp) && isMine(thing) && html`<${IconButton} icon="x" label="Drop the temporary hit points" class="bare" onClick=${() => send("give_temporary_hp", { id: thing.id, amount: 0 })} />`}
      </div>`
    }
    ${thing.type === "vehicle" && html`<${PartsLeft} vehicle=${thing} />`}
    ${role === "player" && isMine(thing) && html`<${OwnControls} key=${thing.id} thing=${thing} />`}
    <dl class="figures">
      ${figures(thing).map(
        ([name, value, sum]) =>
          html`<div class=${sum && "changed"} title=${sum}><dt>${name}</dt><dd>${value}</dd></div>`,
      )}
    </dl>
    <${EffectList} thing=${thing} />
    ${protections(thing) && html`<p class="quiet">${titled(protections(thing))}.</p>`}
    ${thing.attacks?.map((attack) => html`<p class="quiet">${attackLine(attack)}</p>`)}
    <${FromTheBlock} thing=${thing} />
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
      Boolean(caster?.caster || caster?.powers?.length) &&
      isMine(thing) &&
      !store.view.preparing &&
      html`<button onClick=${() => openPowers(caster.id)}>Cast…</button>`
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
    ...pullers.map(({ name, plight, marks }, n) => ({
      name,
      state: [...new Set([plight, ...conditionsOf(marks)])].filter(Boolean).join(", "),
      part: team?.[n],
    })),
    ...fittings.map(({ name, state, part }) => ({
      name,
      state: state === "sound" ? "" : state,
      part: parts?.[/** @type {"device" | "propulsion" | "oars"} */ (part)],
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
  if (!vehicle || vehicle.driver === id || store.view.preparing) return null;
  const command = { type: "take_reins", id, driving, feats };
  const open = () => update({ dialog: () => html`<${Skill} command=${command} />` });
  return html`<button onClick=${open}>Take the ${vehicle.travels === "land" ? "reins" : "helm"}</button>`;
}
