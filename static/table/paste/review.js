/** What was read, as a form with its doubts. */

import { Portrait } from "../../board/scenery.js";
import { Field, Icon } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { Problem } from "../../lib/refusals.js";
import { html, useState } from "../../vendor/preact.js";
import { ask } from "../connection.js";
import { Figures } from "../gm/figures.js";
import { limitsOf } from "../gm/limits.js";
import { isGm } from "../store.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {Fields, StatBlock, Thing} from "../../types.js" */

await loadStyles("paste");

const NOT_IN_A_BLOCK = ["hp", "initiative", "altitude", "group", "note"];

/** @param {number} count */
const toCheck = (count) =>
  count
    ? `Check the ${count > 1 ? `${count} marked fields` : "marked field"}.`
    : "Nothing is in doubt.";

/** A vehicle's own figures are those of its first mode. @param {Thing} thing @returns {Thing} */
function whole(thing) {
  const { modes, propulsion, max_speed, acceleration, crew_needed = 0, team_length } = thing;
  const healed = { ...thing, hp: thing.max_hp };
  if (thing.type !== "vehicle" || !modes) return healed;
  const own = { propulsion, max_speed, acceleration, crew_needed, team_length };
  const all = modes.map((mode, n) => (n ? mode : /** @type {typeof mode} */ ({ ...mode, ...own })));
  return {
    ...thing,
    hp: thing.max_hp,
    modes: all,
    crew: Math.max(crew_needed, ...all.map((mode) => mode.crew_needed)),
  };
}

/**
 * @param {{blocks: StatBlock[], note?: string, action: string, otherwise?: unknown, children?: unknown,
 *   onDone: (things: Thing[], shown: number) => unknown}} props `onDone` may give a refusal.
 */
export function Review({ blocks, note, action, otherwise, onDone, children }) {
  const [things, setThings] = useState(blocks.map(({ thing }) => thing));
  const [shown, show] = useState(0);
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const [thing, { doubts }] = [things[shown], blocks[shown]];
  /** @param {Fields} fields */
  const change = (fields) =>
    setThings((old) =>
      old.map((one, n) => (n === shown ? /** @type {Thing} */ ({ ...one, ...fields }) : one)),
    );

  /** @returns {Promise<Reply | undefined>} */
  async function checkAll() {
    const checked = [];
    for (const [n, one] of things.entries()) {
      const reply = await ask("figures", whole(one));
      if (!reply.ok) {
        show(n);
        return reply;
      }
      checked.push(reply.thing);
    }
    return /** @type {Reply | undefined} */ (await onDone(checked, shown));
  }
  async function finish() {
    setBusy(true);
    const reply = await checkAll();
    setBusy(false);
    if (reply?.ok !== false) return;
    reply.shown = true;
    setProblem(reply.message);
  }

  const unasked = Object.fromEntries(NOT_IN_A_BLOCK.map((field) => [field, undefined]));
  return html`${
    things.length > 1 &&
    html`<div class="chips" role="group" aria-label="Stat blocks">
        ${things.map(
          ({ name }, n) =>
            html`<button aria-pressed=${n === shown} onClick=${() => show(n)}>
              ${name}${blocks[n].doubts.length > 0 && html`<${Icon} name="triangle-alert" />`}
            </button>`,
        )}
      </div>`
  }
    <div class="card-heading">
      <${Portrait} thing=${thing} />
      <p role="status">${note ?? toCheck(new Set(doubts.map(({ field }) => field)).size)}</p>
    </div>
    <${Figures} key=${shown} thing=${{ ...thing, ...unasked }} doubts=${doubts} forPlayer=${!isGm()} change=${change}>
      ${isGm() && html`<${Field} label="Side" type="text" maxlength="80" value=${thing.side} onChange=${(/** @type {string} */ side) => change({ side })} />`}
      <${OtherModes} thing=${thing} change=${change} />
    <//>
    ${children}
    <div class="stack last-word">
      <${Problem} text=${problem} />
      <div class="row">
        ${otherwise}
        <button class="primary grow" aria-busy=${busy} disabled=${busy} onClick=${finish}>${action}</button>
      </div>
    </div>`;
}

const OF_A_MODE = /** @type {const} */ ([
  ["max_speed", "Its maximum speed"],
  ["acceleration", "Its acceleration"],
  ["crew_needed", "Its crew"],
]);

/** @param {{thing: Thing, change: (fields: Fields) => unknown}} props */
const OtherModes = ({ thing: { modes = [] }, change }) =>
  modes.slice(1).map(
    (mode) =>
      html`<fieldset class="puller">
        <legend><b>Or by ${mode.name.toLowerCase()}</b></legend>
        ${OF_A_MODE.map(
          ([field, label]) =>
            html`<${Field} label=${label} ...${limitsOf("vehicle", field)} value=${mode[field]}
              onChange=${(/** @type {number} */ value) =>
                change({
                  modes: modes.map((one) => (one === mode ? { ...one, [field]: value } : one)),
                })} />`,
        )}
      </fieldset>`,
  );
