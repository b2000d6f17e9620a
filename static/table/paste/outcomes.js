/** What becomes of checked figures: the GM places them, and a player hands them to her. */

import { Dialog } from "../../lib/controls.js";
import { isPhone } from "../../lib/screen-size.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { asNew, keep } from "../gm/shelf.js";
import { closeDialog, store, toast, update, whoIs } from "../store.js";
import { Review } from "./review.js";

/** @import {StatBlock, Thing} from "../../types.js" */
/** @import {Tool} from "../store.js" */

/** @typedef {{blocks: StatBlock[], children: unknown}} Props */

/** A click for each, in turn. @param {Thing[]} things @param {object} [how] @returns {Tool | null} */
function placing([thing, ...others], how) {
  if (!thing) return null;
  const command = { ...how, figures: thing };
  const inNumbers = thing.npc && !others.length;
  return { use: "add", thing, command, ...(!inNumbers && { next: placing(others, how) }) };
}

/** @param {Tool | null} tool */
const arm = (tool) =>
  update({ tool, dialog: null, selected: null, palette: isPhone() ? null : store.palette });

/** @param {Props & {how?: object}} props */
export function Read({ blocks, how, children }) {
  /** @param {Thing[]} things */
  async function place(things) {
    for (const thing of things) {
      const reply = await asNew(thing);
      if (!reply.ok) return reply;
      const kept = await keep(reply.thing);
      if (!kept.ok) toast(`${thing.name} was not kept. ${kept.message}`);
    }
    arm(placing(things, how));
  }
  const action = blocks.length > 1 ? "Keep them and place them" : "Keep it and place it";
  return html`<${Review} blocks=${blocks} action=${action} onDone=${place}>${children}<//>`;
}

/** @param {Props} props */
export function Brought({ blocks, children }) {
  /** @param {Thing[]} things @param {number} shown */
  async function propose(things, shown) {
    const reply = await send("propose", { figures: things[shown] });
    if (reply.ok) closeDialog();
    return reply;
  }
  const action = blocks.length > 1 ? "Send this one to the GM" : "Send it to the GM";
  return html`<${Review} blocks=${blocks} action=${action} onDone=${propose}>${children}<//>`;
}

/** It stays as she opened it, so that she accepts what she has seen. @param {{seat: string}} props */
export function Proposal({ seat }) {
  const waiting = store.view.proposals?.[seat];
  const [thing] = useState(waiting);
  useEffect(() => void (waiting || closeDialog()), [waiting]);
  /** @param {Thing[]} things */
  const accept = ([checked]) =>
    arm({ use: "add", thing: checked, command: { figures: checked, seat }, next: null });
  return html`<${Dialog} wide title="${whoIs([seat])}’s character" onClose=${closeDialog}>
    ${
      thing &&
      html`<${Review} blocks=${[{ thing, doubts: [] }]} action="Accept it and place it" onDone=${accept}
        note="Once you place it, ${whoIs([seat])} plays it."
        otherwise=${html`<button onClick=${() => send("decline", { seat })}>Decline it</button>`} />`
    }
  <//>`;
}
