/** What was read: a line on each block, whatever is in doubt, and the rest behind a fold. */

import { Portrait } from "../../board/scenery.js";
import { loadStyles } from "../../lib/lazy.js";
import { Problem } from "../../lib/refusals.js";
import { counted } from "../../lib/words.js";
import { html, useState } from "../../vendor/preact.js";
import { ask } from "../state/connection.js";
import { Played, Unplayed } from "./unplayed.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {Doubt, Fields, StatBlock, Thing} from "../../types.js" */

/**
 * @typedef {object} Parts
 * @property {unknown} Form For the figures.
 * @property {unknown} [Beside] A control in each block's heading.
 * @property {(n: number) => unknown} [below] What stands under it.
 */

loadStyles("paste");

const NOT_IN_A_BLOCK = { hp: undefined, initiative: undefined, altitude: undefined };

/** A vehicle's own figures are those of its first mode. @param {Thing} thing @returns {Thing} */
function whole(thing) {
  const { modes, propulsion, max_speed, acceleration, crew_needed = 0, team_length } = thing;
  if (thing.type !== "vehicle" || !modes) return { ...thing, hp: thing.max_hp };
  const own = { propulsion, max_speed, acceleration, crew_needed, team_length };
  const all = modes.map((mode, n) => (n ? mode : /** @type {typeof mode} */ ({ ...mode, ...own })));
  const crew = Math.max(crew_needed, ...all.map((mode) => mode.crew_needed));
  return { ...thing, hp: thing.max_hp, modes: all, crew };
}

/** The form has no control for these. @param {Doubt} doubt */
const isOnlySaid = ({ field }) => field === "side" || field === "switches";

/** Enough to know it by. @param {Thing} thing */
function gist({ type, max_hp, ac, width, length, max_speed, attacks = [], banks = [] }) {
  const engines = banks.reduce((sum, { count }) => sum + count, 0);
  const own =
    type === "vehicle"
      ? [
          `${width} × ${length} squares`,
          `${max_speed} ft`,
          engines && counted(engines, "siege engine"),
        ]
      : [`AC ${ac}`, ...[...new Set(attacks.map(({ name }) => name))].slice(0, 3)];
  return [`${max_hp} hp`, ...own].filter(Boolean).join(" · ");
}

/**
 * @param {Parts & {blocks: StatBlock[], action: string, otherwise?: unknown, children?: unknown,
 *   onDone: (things: Thing[]) => unknown}} props `onDone` may give a refusal.
 */
export function Review({ blocks, action, otherwise, onDone, children, ...parts }) {
  const [things, setThings] = useState(blocks.map(({ thing }) => thing));
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const changer = (/** @type {number} */ at) => (/** @type {Fields} */ fields) =>
    setThings((old) =>
      old.map((one, n) => (n === at ? /** @type {Thing} */ ({ ...one, ...fields }) : one)),
    );

  /** @returns {Promise<Reply | undefined>} */
  async function checkAll() {
    const checked = [];
    for (const [n, one] of things.entries()) {
      if (one === blocks[n].thing) {
        checked.push(one);
        continue;
      }
      const reply = await ask("figures", whole(one));
      if (!reply.ok) return Object.assign(reply, { message: `${one.name}: ${reply.message}` });
      checked.push(reply.thing);
    }
    return /** @type {Reply | undefined} */ (await onDone(checked));
  }
  async function finish() {
    setBusy(true);
    const reply = await checkAll();
    setBusy(false);
    if (reply?.ok !== false) return;
    reply.shown = true;
    setProblem(reply.message);
  }

  const { Beside } = parts;
  const sides = new Set(things.map(({ side }) => side));
  return html`${
    Beside &&
    things.length > 1 &&
    html`<div class="card-heading all-blocks">
      <p class="grow quiet">All ${things.length}</p>
      <${Beside} label="Side of all" thing=${{ side: sides.size === 1 && things[0].side }}
        change=${(/** @type {Fields} */ fields) => things.map((_, n) => changer(n)(fields))} />
    </div>`
  }
  ${things.map(
    (thing, n) =>
      html`<${Block} ...${parts} more=${parts.below?.(n)} thing=${thing} doubts=${blocks[n].doubts} count=${blocks[n].count} change=${changer(n)} />`,
  )}
    ${children}
    <div class="stack last-word">
      <${Problem} text=${problem} />
      <div class="row">
        ${otherwise}
        <button class="primary grow" aria-busy=${busy} disabled=${busy} onClick=${finish}>${action}</button>
      </div>
    </div>`;
}

/** @param {Parts & {thing: Thing, doubts: Doubt[], count: number, change: (fields: Fields) => void, more: unknown}} props */
function Block({ Form, Beside, thing, doubts: all, count, change, more }) {
  // A hundred whole forms would be slow to draw.
  const [opened, setOpened] = useState(false);
  const [said, doubts] = [all.filter(isOnlySaid), all.filter((one) => !isOnlySaid(one))];
  const form = { thing: { ...thing, ...NOT_IN_A_BLOCK }, change, doubts };
  return html`<section class="block" aria-label=${thing.name}>
    <div class="card-heading">
      <${Portrait} thing=${thing} />
      <div class="grow"><h3>${thing.name}${count > 1 && ` × ${count}`}</h3><p class="quiet">${gist(thing)}</p></div>
      ${Beside && html`<${Beside} thing=${thing} change=${change} />`}
    </div>
    ${said.map(({ text }) => html`<p class="doubted doubt">${text}</p>`)}
    ${more}
    <${Played} thing=${thing} />
    <${Unplayed} thing=${thing} />
    ${doubts.length > 0 && html`<${Form} ...${form} doubtful />`}
    <details onToggle=${() => setOpened(true)}>
      <summary>${doubts.length ? "Other figures" : "All figures"}</summary>
      ${opened && html`<${Form} ...${form} />`}
    </details>
  </section>`;
}
