/** What is needed now and then: dice, theme, who is here, the replay and the keys. */

import { described } from "../../board/scenery.js";
import { Dialog, Icon, Select, Switch } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { frontPage, recall, remember } from "../../lib/remembered.js";
import { isShortPhone } from "../../lib/screen-size.js";
import { html } from "../../vendor/preact.js";
import { openOwnPieces } from "../dock/idle.js";
import { callSettings, chooseCall } from "../seat/call.js";
import { follow } from "../stage/following.js";
import { send } from "../state/connection.js";
import { begin, select } from "../state/interaction.js";
import { closeDialog, isGm, isReferee, store, update } from "../state/store.js";
import { seek } from "./replay.js";
import { SheetsButton } from "./sheets.js";

const KEYS = [
  ["1–6", "Pick an action"],
  ["↑ ← →", "Step straight, or swerve; on foot, walk"],
  ["Q, E", "Turn left or right here"],
  ["Backspace", "Take a step back"],
  ["Enter", "Go"],
  ["Shift + arrows, +, −, 0", "Pan, zoom, show everything"],
  ["Ctrl + V", "Paste a stat block"],
  ["M", "Take up the ruler, or put it away"],
  ["Long press", "Point something out"],
];

const GM_KEYS = [
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["R, C, H, Delete", "Rotate, copy, hide or remove what you have just selected, between moves"],
  [
    "Arrows",
    "Move what is selected, unless they steer or walk. On its own turn, open a palette first",
  ],
];

const MoveSeat = lazy(() => import("../seat/seat-link.js"), "MoveSeat");

function measure() {
  select(null);
  begin({ kind: "measuring" });
}

const moveSeat = () =>
  update({ dialog: () => html`<${MoveSeat} seat=${store.view.seat} onClose=${closeDialog} />` });

/** @param {{how: "sound" | "vibration", label: string}} props */
const CallSwitch = ({ how, label }) =>
  html`<${Switch} label=${label} on=${callSettings()[how]}
    onChange=${(/** @type {boolean} */ on) => chooseCall(how, on)} />`;

export function ThemeSelect() {
  /** @param {string} theme */
  function choose(theme) {
    remember("theme", theme);
    document.documentElement.dataset.theme = theme;
    update({});
  }
  return html`<${Select} label="Theme" value=${recall("theme", "auto")} onChange=${choose}
    options=${[["auto", "As this device"], ["light", "Light"], ["dark", "Dark"]]} />`;
}

/** @param {{children?: unknown}} props The GM's entries go in as children. */
export function Menu({ children }) {
  const { name, seats, seat, things, real_dice, role, lesson } = store.view;
  const own = seats.find(({ id }) => id === seat);
  const here = seats.filter(({ id }) => id === seat || store.online.has(id)).map((one) => one.name);
  if (isGm() || store.online.has("gm")) here.unshift("the GM");
  const actors = Object.values(things).filter(
    ({ type, hazard }) => type === "vehicle" || type === "creature" || hazard,
  );
  /** @param {() => unknown} act */
  const leaving = (act) => () => {
    closeDialog();
    act();
  };
  return html`<${Dialog} title=${name} onClose=${closeDialog}>
    ${seats.length > 0 && html`<p class="quiet">Online: ${here.join(", ") || "nobody else"}</p>`}
    ${children && html`<div class="menu">${children}</div>`}
    <div class="menu">
      ${
        role === "player" &&
        !store.replay &&
        html`<button onClick=${openOwnPieces}><${Icon} name="users" />Your pieces</button>`
      }
      ${isShortPhone() && html`<button onClick=${leaving(() => update({ selected: null, logOpen: true }))}><${Icon} name="list-ordered" />Log</button>`}
      ${own && html`<button onClick=${moveSeat}><${Icon} name="scan" />Move my seat</button>`}
      ${!store.replay && html`<button onClick=${leaving(measure)}><${Icon} name="ruler" />Ruler</button>`}
      <button onClick=${leaving(() => seek(store.view.started))}><${Icon} name="history" />Replay</button>
      ${!lesson && !store.replay && html`<${SheetsButton} />`}
      <a class="button" href="/lab" target="_blank"><${Icon} name="flask-conical" />Wide-turn lab</a>
      ${lesson && html`<a class="button" href="/school"><${Icon} name="list-ordered" />All lessons</a>`}
      <a class="button" href=${frontPage()}><${Icon} name="house" />Front page</a>
    </div>
    ${
      role !== "guest" &&
      !store.replay &&
      html`<${Switch} label="I roll real dice" hint="and type what they show"
        on=${own?.real_dice ?? real_dice}
        onChange=${(/** @type {boolean} */ real) => send("choose_dice", { real })} />`
    }
    ${
      (own || (isGm() && seats.length > 0)) &&
      html`<${CallSwitch} how="sound" label="Chime when it is my turn" />
        ${"vibrate" in navigator && navigator.maxTouchPoints > 0 && html`<${CallSwitch} how="vibration" label="Vibrate when it is my turn" />`}`
    }
    <${ThemeSelect} />
    <details>
      <summary>Who is where</summary>
      <ul class="roster">
        ${actors.map(
          (thing) =>
            html`<li><button class="bare" onClick=${leaving(() => {
              select(thing.id);
              follow(thing.rect);
            })}>${described(thing)}</button></li>`,
        )}
      </ul>
    </details>
    <details class="by-mouse">
      <summary>Keys</summary>
      <dl class="keys">
        ${[...KEYS, ...(isReferee() ? GM_KEYS : [])].map(([key, use]) => html`<dt>${key}</dt><dd>${use}</dd>`)}
      </dl>
    </details>
    <a class="quiet" href="/licence" target="_blank">Sources and licence</a>
  <//>`;
}
