/** What the GM can do for a ship under the naval rules. */

import { Switch } from "../../lib/controls.js";
import { styled } from "../../lib/lazy.js";
import { html } from "../../vendor/preact.js";
import { send, sendOffered } from "../state/connection.js";
import { store, update } from "../state/store.js";

/** @import {Fields, Thing} from "../../types.js" */

export const isNaval = () => store.view.setting.options.rules === "naval";

/** @param {boolean} on */
const playNaval = (on) =>
  send("configure", { fields: { options: { rules: on ? "naval" : "vehicles" } } });

/** @param {{hint: string}} props */
export const NavalSwitch = ({ hint }) =>
  html`<div><${Switch} label="Naval rules" hint=${hint} on=${isNaval()} onChange=${playNaval} /></div>`;

/** @param {string} id @param {string} [side] */
const rivalsOf = (id, side) =>
  Object.values(store.view.things).filter(
    (other) =>
      other.berth &&
      other.id !== id &&
      !(side && other.side === side) &&
      other.state !== "destroyed",
  );

/** In preparation it starts the game, and so goes the way of Start. @param {string} id @param {string} target */
const chase = (id, target) =>
  store.view.preparing
    ? styled(import("./start.js")).then(({ start }) => start({ id, target }))
    : sendOffered({ type: "sail_ho", id, target }).then(
        ({ ok }) => ok && update({ selected: null }),
      );

/** @param {{thing: Thing, change: (fields: Fields) => unknown}} props */
export function ShipControls({ thing: { id, side, burning, state, lashed_to, hooked }, change }) {
  const foes = rivalsOf(id, side);
  const afire = typeof burning === "number";
  const free = !(lashed_to?.length || hooked?.length);
  return (
    state !== "destroyed" &&
    html`<details>
      <summary>At sea</summary>
      <div class="stack">
        ${free && foes.map((foe) => html`<button onClick=${() => chase(id, foe.id)}>Sail ho! Chase ${foe.name}${store.view.preparing && ", and start the game"}</button>`)}
        <button onClick=${() => change({ burning: afire ? null : 0 })}>${afire ? "Put the fire out" : "Set her on fire"}</button>
        <button onClick=${() => sendOffered({ type: "strike_colours", id })}>Strike her colours</button>
      </div>
    </details>`
  );
}

/** Starts with the pursuit: the players' ship chases the first that is not of her side. */
export function SailHo() {
  const ships = Object.values(store.view.things).filter(({ berth }) => berth);
  const own =
    ships.find(({ npc, side }) => side && !npc) ?? ships.find(({ npc }) => !npc) ?? ships[0];
  const rivals = own ? rivalsOf(own.id, own.side) : [];
  const foe = rivals.find(({ side }) => side) ?? rivals[0];
  return (
    foe &&
    html`<button class="offer" title="${own.name} chases ${foe.name}, and dice set the ships out"
      onClick=${() => chase(own.id, foe.id)}><span>Sail ho!</span> <small>starts with a chase</small></button>`
  );
}
