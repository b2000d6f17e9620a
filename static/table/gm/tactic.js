/** Giving a piece its tactic. */

import { blockOf } from "../../board/geometry.js";
import { Select, Switch } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { edit, putDown } from "../state/interaction.js";
import { store } from "../state/store.js";

/** @import {Sent, Thing, VehicleView} from "../../types.js" */

/** @typedef {NonNullable<Exclude<Sent.SetTactic["tactic"], string>>} Tactic */

/** @type {[Sent.Conduct | null, string][]} */
const ON_FOOT = [
  [null, "None: I play it"],
  ["attack", "Attack the nearest foe"],
  ["attack_team", "Attack its team or sails"],
  ["board", "Board, and seize the reins"],
];

/** @type {typeof ON_FOOT} */
const IN_THE_SADDLE = [
  ...ON_FOOT,
  ["pursue", "Pursue, and shoot"],
  ["alongside", "Come alongside, and strike"],
];

const CHASES = /** @type {const} */ ([
  ["pursue", "Pursue"],
  ["alongside", "Come alongside"],
  ["ram", "Ram"],
  ["flee", "Flee from"],
]);
const AT_SEA = /** @type {const} */ ([
  ["pursue", "Bring a broadside to bear on"],
  ["alongside", "Close and board"],
  ["ram", "Ram"],
  ["flee", "Run from"],
]);
const MOST_TARGETS = 6;
const WITH_IT = "with its vehicle";
const DRAW = "draw";
const NO_RACE = ["no race", "Race (first set the goal “Win a race”)", true];

/** Foes first, and then the nearest. @param {VehicleView} vehicle */
function targetsOf({ id, side, x, y }) {
  /** @param {Thing} other */
  const rank = (other) =>
    (other.side === side ? 1e7 : 0) + Math.hypot(other.rect[0] - x, other.rect[1] - y);
  return Object.values(store.view.things)
    .filter((other) => other.type === "vehicle" && other.id !== id && other.state !== "destroyed")
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_TARGETS);
}

/** @param {Tactic | null | undefined} tactic */
const keyOf = (tactic) =>
  tactic
    ? JSON.stringify([
        tactic.kind,
        "target" in tactic && tactic.target,
        "area" in tactic && tactic.area,
      ])
    : "";

/** Each whole, with its target, so that one pick sets it. @param {VehicleView} vehicle */
function choicesFor(vehicle) {
  const { race, objective } = store.view.setting;
  /** @type {[Tactic, string][]} */
  const choices = [];
  if (race) choices.push([{ kind: "race" }, "Race"]);
  if (objective?.kind === "reach")
    choices.push([{ kind: "reach", area: objective.area, stop: objective.stop }, "Reach the goal"]);
  for (const { id, name } of targetsOf(vehicle))
    for (const [kind, verb] of vehicle.berth ? AT_SEA : CHASES)
      choices.push([{ kind, target: id }, `${verb} ${name}`]);
  choices.push([{ kind: "halt" }, vehicle.berth ? "Heave to" : "Pull up"]);
  const own = vehicle.tactic;
  if (own && !choices.some(([tactic]) => keyOf(tactic) === keyOf(own)))
    choices.push([own, own.kind === "reach" ? "Reach its own area" : "As it was given"]);
  return choices;
}

/** @param {{thing: Thing}} props */
export function TacticFields({ thing }) {
  // One who plays alone is not told a rival's tactic while anything is hidden from her.
  if (thing.tactic === undefined) return null;
  const { id, tactic } = thing;
  const left = store.view.vacated?.some((one) => one === id || one === thing.driver);
  const mates = Object.values(store.view.things).filter(({ group }) => group === thing.group);
  const apart =
    thing.type === "creature" && thing.group && mates.some((one) => one.tactic !== tactic);
  const share = () => send("set_tactic", { id, tactic, alone: !apart });
  const driven = drivenBy(thing);
  const own = html`<${OwnTactic} thing=${thing} />`;
  return html`${
    driven
      ? html`<div class="stack" style=${{ width: "100%" }}>
          ${own}
          <${OwnTactic} thing=${driven} label="${driven.name}’s tactic" />
          ${tactic && !driven.tactic && html`<p class="quiet">They share a turn: you play both until ${driven.name} has a tactic.</p>`}
        </div>`
      : own
  }
    ${apart && html`<button onClick=${share}>The same for all ${mates.length} of ${thing.group}</button>`}
    ${!apart && left && tactic && html`<button onClick=${share}>Its player has left: hand it to this tactic</button>`}`;
}

/** @param {Thing} creature */
function drivenBy({ id, aboard }) {
  const deck = store.view.things[aboard ?? ""];
  return deck?.driver === id && deck.tactic !== undefined ? deck : undefined;
}

/** A driver who has none of her own is played by her vehicle's. @param {Thing} creature
 * @returns {[Sent.Conduct | null | typeof WITH_IT, [Sent.Conduct | null | typeof WITH_IT, string][]]} */
function conductsFor(creature) {
  const { mount, fly, tactic = null } = creature;
  const own = /** @type {Sent.Conduct | null} */ (tactic);
  const all = mount || fly || !ON_FOOT.some(([one]) => one === own) ? IN_THE_SADDLE : ON_FOOT;
  const driven = drivenBy(creature);
  if (!driven) return [own, all];
  /** @type {typeof ON_FOOT} */
  const both = [[null, `None: I play it, and ${driven.name}`], ...all.slice(1)];
  if (own || !driven.tactic) return [own, both];
  return [WITH_IT, [[WITH_IT, `Played by ${driven.name}’s tactic`], ...both]];
}

/** @param {{thing: Thing, label?: string}} props */
function OwnTactic({ thing, label = "Tactic" }) {
  const { id } = thing;
  /** @param {Sent.SetTactic["tactic"]} tactic */
  const give = (tactic) => send("set_tactic", { id, tactic, alone: true });
  if (thing.type !== "vehicle") {
    const [value, options] = conductsFor(thing);
    return html`<${Select} label=${label} value=${value} options=${options}
        onChange=${(/** @type {typeof value} */ picked) => picked !== WITH_IT && give(picked)} />
      ${
        thing.tactic &&
        Boolean(thing.powers?.length) &&
        html`<${Switch} label="Reckless" hint="catches friends to catch more foes" on=${thing.reckless}
          onChange=${(/** @type {boolean} */ reckless) => send("edit", { id, fields: { reckless } })} />`
      }`;
  }
  const own = thing.tactic;
  const temper = own?.temper ?? "careful";
  const choices = choicesFor(thing);
  /** @param {string} key */
  function pick(key) {
    const [tactic] = choices.find(([one]) => keyOf(one) === key) ?? [];
    if (key !== DRAW) return give(tactic ? { ...tactic, temper } : null);
    edit({
      tool: {
        use: "block",
        label: `Drag over the area that ${thing.name} is to reach.`,
        command(from, to) {
          putDown();
          return {
            type: "set_tactic",
            id,
            tactic: { kind: "reach", area: blockOf(from, to), temper },
          };
        },
      },
    });
  }
  return html`<${Select} label=${label} value=${keyOf(own)} onChange=${pick}
      options=${[["", "None: I drive it"], ...choices.map(([tactic, label]) => [keyOf(tactic), label]), ...(store.view.setting.race ? [] : [NO_RACE]), [DRAW, "Reach an area that I draw…"]]} />
    ${
      own &&
      html`<${Switch} label="Reckless" hint="risks a crash to save time" on=${temper === "reckless"}
        onChange=${(/** @type {boolean} */ on) => give({ ...own, temper: on ? "reckless" : "careful" })} />`
    }`;
}
