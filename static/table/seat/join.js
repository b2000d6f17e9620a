/** Taking a seat: a name, and one tap on a piece. Later, picking another or giving one back. */

import { Portrait } from "../../board/scenery.js";
import { Dialog, Form, Icon, Switch } from "../../lib/controls.js";
import { Problem, useRefusal } from "../../lib/refusals.js";
import { recall, remember } from "../../lib/remembered.js";
import { html, useRef, useState } from "../../vendor/preact.js";
import { openPaste } from "../paste/entries.js";
import { send, takeSeat } from "../state/connection.js";
import { closeDialog, isMine, store, whoIs } from "../state/store.js";

/** @import {SeatView, Thing} from "../../types.js" */

/** Each keeps its place for as long as she is choosing, whatever becomes of it. */
function usePieces() {
  const { things } = store.view;
  const offered = useRef(/** @type {Map<string, Thing>} */ (new Map())).current;
  for (const thing of Object.values(things)) {
    const drives = things[thing.aboard ?? ""]?.driver === thing.id;
    if ((thing.free || thing.seat) && !drives) offered.set(thing.id, thing);
  }
  return [...offered.values()].map((old) => things[old.id] ?? { ...old, free: false, seat: null });
}

/** @param {Thing} thing */
function standing(thing) {
  const driver = store.view.things[thing.driver ?? ""];
  if (isMine(thing)) return "yours: give it back";
  if (thing.seat) return `taken by ${whoIs([thing.seat])}`;
  if (!thing.free) return "not free";
  return driver ? `free, with ${driver.name}` : "free";
}

/** @param {{pieces: Thing[], picked?: string, onPick?: (id: string) => void}} props */
const Pieces = ({ pieces, picked, onPick }) =>
  html`<div class="pieces offered">
    ${pieces.map(
      (thing) =>
        html`<button key=${thing.id} name="piece" value=${thing.id} disabled=${!thing.free && !isMine(thing)}
          class=${thing.id === picked ? "inviting" : ""} onClick=${() => onPick?.(thing.id)}>
          <${Portrait} thing=${thing} />${thing.name}
          <span class="quiet">${standing(thing)}</span>
        </button>`,
    )}
  </div>`;

const TURNED_AWAY =
  "The GM did not let you into that seat. If it is yours, ask again and tell the GM your number.";

/** A new device or a new address knows nothing of her seat. @param {{seats: SeatView[]}} props */
function OldSeats({ seats }) {
  const [problem, heed] = useRefusal();
  /** @param {string} seat */
  async function claim(seat) {
    const reply = await send("claim_seat", { seat });
    if (!reply.ok) return reply;
    closeDialog();
    takeSeat(reply.key ?? "");
  }
  return html`<div class="old-seats">
    <p class="quiet">Had a seat here? Tap your name, and the GM lets you in.</p>
    <div class="options">
      ${seats.map(({ id, name }) => html`<button key=${id} onClick=${() => heed(claim(id))}>I am ${name}</button>`)}
    </div>
    <${Problem} text=${problem || (store.turnedAway ? TURNED_AWAY : "")} />
  </div>`;
}

export function Join() {
  const pieces = usePieces();
  const free = pieces.some((thing) => thing.free);
  // A piece that she taps before she has given her name.
  const [picked, pick] = useState("");
  const [real, setReal] = useState(false);
  // As it was when she came, so that nothing shifts under her thumb.
  const [seats] = useState(store.view.seats);
  /** @param {Record<string, string>} fields */
  async function sit({ name, piece, paste }) {
    const reply = await send("sit", { name, piece: piece || null });
    if (!reply.ok) return reply;
    remember("name", name);
    closeDialog();
    takeSeat(reply.key ?? "");
    if (real) send("choose_dice", { real });
    if (paste) openPaste();
  }
  /** Enter would otherwise take the first piece. @param {KeyboardEvent} event */
  function toPieces(event) {
    if (event.key !== "Enter" || pieces.length < 2) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */
    const wanted = document.querySelector(".offered .inviting:enabled");
    if (wanted) return wanted.click();
    /** @type {HTMLElement | null} */ (
      document.querySelector(".offered button:enabled") ?? document.querySelector(".later")
    )?.focus();
  }
  return html`<${Dialog} title="Join ${store.view.name}" onClose=${closeDialog}>
    ${seats.length > 0 && html`<${OldSeats} seats=${seats} />`}
    <${Form} class="stack" onSubmit=${sit}>
      <label class="field">Your name
        <input name="name" required maxlength="30" autofocus autocomplete="nickname"
          enterkeyhint="done" defaultValue=${recall("name", "")} onKeyDown=${toPieces} />
      </label>
      <${Switch} label="I roll real dice" on=${real} onChange=${setReal} />
      ${pieces.length > 0 && html`<h3>Who will you play?</h3>`}
      <${Pieces} pieces=${pieces} picked=${picked} onPick=${pick} />
      <div class="options">
        <button class="later ${free ? "" : "primary"}">Join, and pick later</button>
        <button name="paste" value="yes">Paste my own character</button>
      </div>
    <//>
  <//>`;
}

export function OwnPieces() {
  const pieces = usePieces();
  const waiting = store.view.seats.find(({ id }) => id === store.view.seat)?.proposes;
  /** @param {Record<string, string>} fields */
  async function choose({ piece }) {
    if (isMine(store.view.things[piece])) return send("give_back", { piece });
    const reply = await send("take", { piece });
    if (reply.ok) closeDialog();
    return reply;
  }
  return html`<${Dialog} title="Your pieces" onClose=${closeDialog}>
    <${Form} class="stack" onSubmit=${choose}>
      <p>${pieces.length ? "Tap a free piece to play it." : "None is free yet. The GM can give you one."}</p>
      <${Pieces} pieces=${pieces} />
    <//>
    ${
      waiting &&
      html`<div class="caution row">
        <p class="grow">${waiting} is waiting for the GM.</p>
        <button onClick=${() => send("propose", { figures: null })}>Take it back</button>
      </div>`
    }
    <button onClick=${() => openPaste()}><${Icon} name="scroll-text" />Paste your character</button>
  <//>`;
}
