/** The table's name and the rules that it plays by. */

import { Dialog, Field, Select, Switch } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";

/** @typedef {keyof import("../../types.js").Options} Option */

/** @type {[Option, string, string][]} */
const SWITCHES = [
  ["in_combat", "In combat", "out of combat, the DC drops and drivers take 10"],
  ["wide_turns", "Wide turns", "every turn sweeps a square as long as the vehicle"],
  ["wide_turn_ends_move", "A wide turn ends the move", "off, it drives on"],
  ["into_melee", "A shot into a melee is at −4", "but for those with Precise Shot"],
  ["dying", "The dying roll to stabilise", "and lose 1 hit point on a failure"],
  ["odds", "Show the odds", "before each roll"],
  ["hints", "Players can ask for a hint", "what a tactic would do in their place"],
  ["open_figures", "Players see the GM’s figures", "such as hit points and CMD"],
];

/** @param {Option} option */
const setter = (option) => (/** @type {unknown} */ value) =>
  send("configure", { fields: { options: { [option]: value } } });

/** Offered where she builds too, since a blank table starts without it. */
export const WideSwitch = () =>
  html`<div class="wide-switch">
    <${Switch} label="Wide turns" hint="every turn sweeps a square" on=${store.view.setting.options.wide_turns}
      onChange=${setter("wide_turns")} />
    <a href="/lab" target="_blank" aria-label="See how, in the lab">See how</a>
  </div>`;

const TableName = () =>
  html`<${Field} label="The table’s name" type="text" required maxlength="80" value=${store.view.name}
    onChange=${(/** @type {string} */ name) => send("rename", { name })} />`;

export const Rename = () =>
  html`<${Dialog} title="Rename the table" onClose=${closeDialog}>
    <${TableName} />
    <button class="primary" onClick=${closeDialog}>Done</button>
  <//>`;

export function Options() {
  const { options } = store.view.setting;
  return html`<${Dialog} title="Rules at this table" onClose=${closeDialog}>
    <div class="pair">
      <${TableName} />
    <${Select} label="Wind" value=${options.wind} onChange=${setter("wind")}
      options=${[[null, "Not played"], ...["north", "east", "south", "west"].map((way) => [way, `Toward the ${way}`])]} />
    </div>
    <${Select} label="Ships go by" value=${options.rules} onChange=${setter("rules")}
      options=${[["vehicles", "The vehicle rules"], ["naval", "The naval rules, on 30-ft squares"]]} />
    <div>
      ${SWITCHES.map(
        ([option, label, hint]) =>
          (option !== "wide_turn_ends_move" || options.wide_turns) &&
          html`<${Switch} key=${option} label=${label} hint=${hint} on=${options[option] ?? store.view.preparing} onChange=${setter(option)} />`,
      )}
      <${Switch} label="Pieces with a tactic play by themselves" hint="off, each proposes its move" on=${store.view.self_play}
        onChange=${(/** @type {boolean} */ on) => send("self_play", { on, wait: true })} />
    </div>
    <details>
      <summary>House rules</summary>
      <div class="stack">
        <${Select} label="Swerves cost" value=${options.diagonals} onChange=${setter("diagonals")}
          options=${[["5-10-5", "5, 10, 5, 10 ft (the book)"], ["5-5-5", "5 ft each"]]} />
        <${Select} label="A vehicle meets the same target" value=${options.contacts} onChange=${setter("contacts")}
          options=${[["every_step", "On every step (the book)"], ["once_per_move", "Once in a move"]]} />
      </div>
    </details>
  <//>`;
}
