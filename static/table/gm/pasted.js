/** Placing what the GM has pasted, and the characters that players bring. */

import { Dialog, Switch } from "../../lib/controls.js";
import { isPhone } from "../../lib/screen-size.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { Review } from "../paste/review.js";
import { send } from "../state/connection.js";
import { toolInHand } from "../state/interaction.js";
import { closeDialog, store, toast, whoIs } from "../state/store.js";
import { accept, olderSelf } from "./accepting.js";
import { arm } from "./arm.js";
import { PastedFigures } from "./figures.js";
import { keep } from "./shelf.js";
import { NavalSwitch } from "./ships.js";
import { Whose } from "./sides.js";

/** @import {StatBlock, Thing} from "../../types.js" */
/** @import {Tool} from "../state/interaction.js" */

/** A click for each, in turn. A lone foe is likely to be wanted in numbers, but a finger has no
 * ghost under it to show that she is still in hand.
 * @param {Thing[]} things @param {object} [how] @returns {Tool} */
function placing(things, how) {
  /** @param {Thing} thing @returns {Tool & {use: "add"}} */
  const tool = (thing) => ({ use: "add", thing, command: { ...how, figures: thing } });
  const [first, ...others] = things;
  if (first.npc && !others.length && !isPhone()) return tool(first);
  const none = /** @type {Tool | null} */ (null);
  return {
    ...tool(first),
    next: others.reduceRight((next, one) => ({ ...tool(one), next }), none),
  };
}

/** @param {Tool | null | undefined} tool @returns {Thing[]} */
const stillToPlace = (tool) =>
  tool?.use === "add" && "next" in tool ? [tool.thing, ...stillToPlace(tool.next)] : [];

/** The piece that a block may be a newer one of: the selected one, or a hero of its name.
 * @param {Thing} thing @param {string | null} [selected] */
function pieceFor({ type, name }, selected) {
  const creatures = Object.values(store.view.things).filter((one) => one.type === "creature");
  const namesake = creatures.find((one) => one.name === name && !one.npc);
  return type === "creature"
    ? (namesake ?? creatures.find(({ id }) => id === selected))
    : undefined;
}

/** @param {number} updates @param {number} all */
function actionFor(updates, all) {
  if (updates && updates < all) return `Update ${updates} and place ${all - updates}`;
  return `${updates ? "Update" : "Place"} ${all > 1 ? "them" : "it"}`;
}

/** @param {{blocks: StatBlock[], how?: object, over?: string | null, children: unknown}} props */
export function Read({ blocks, how, over, children }) {
  const [pieces] = useState(() =>
    blocks.map(({ thing }) => pieceFor(thing, blocks[1] ? null : over)),
  );
  // A foe of the same name is as likely to be one more of them.
  const [updating, setUpdating] = useState(() =>
    pieces.map((piece, n) => Boolean(piece && !piece.npc && piece.name === blocks[n].thing.name)),
  );
  /** @param {Thing[]} things */
  async function finish(things) {
    for (const [n, piece] of pieces.entries()) {
      const reply =
        updating[n] && piece && (await send("update", { id: piece.id, figures: things[n] }));
      if (reply && !reply.ok) return reply;
    }
    const others = things.flatMap((one, n) =>
      updating[n] ? [] : Array(blocks[n].count).fill(one),
    );
    return others.length ? place(others, how) : closeDialog();
  }
  const updates = updating.filter(Boolean).length;
  const all = blocks.reduce((sum, { count }, n) => sum + (updating[n] ? 1 : count), 0);
  /** @param {number} n */
  const below = (n) =>
    pieces[n] &&
    html`<${Switch} label="Update ${pieces[n].name} on the board, who keeps seat, place and wounds" on=${updating[n]}
      onChange=${(/** @type {boolean} */ on) => setUpdating(updating.map((old, at) => (at === n ? on : old)))} />`;
  return html`<${Review} blocks=${blocks} Form=${PastedFigures} Beside=${Whose} below=${below}
    action=${actionFor(updates, all)} onDone=${finish}>
    ${children}
    ${blocks.some(({ thing }) => thing.hull_size) && html`<${NavalSwitch} hint="this ship’s block is written for them" />`}
  <//>`;
}

/** @param {Thing[]} things @param {object} [how] */
async function place(things, how) {
  // The vehicles come first, so that the others can be put aboard.
  const rank = (/** @type {Thing} */ { type }) => Number(type !== "vehicle");
  things.sort((a, b) => rank(a) - rank(b));
  arm(placing([...things, ...stillToPlace(toolInHand())], how));
  for (const thing of new Set(things)) {
    const kept = await keep(thing);
    if (!kept.ok) toast(`${thing.name} is not on your shelf. ${kept.message}`);
    // The shelf knows the colour that a hero had on other nights.
    else thing.colour ||= kept.thing.colour;
  }
}

/** It stays as she opened it, so that she accepts what she has seen. @param {{seat: string}} props */
export function Proposal({ seat }) {
  const waiting = store.view.proposals?.[seat];
  const [thing] = useState(waiting);
  useEffect(() => void (waiting || closeDialog()), [waiting]);
  const older = thing && olderSelf(seat, thing);
  return html`<${Dialog} wide class="reviewing" title="${whoIs([seat])}’s character" onClose=${closeDialog}>
    ${
      thing &&
      html`<${Review} blocks=${[{ thing, doubts: [], count: 1 }]} Form=${PastedFigures} Beside=${Whose}
        action=${older ? "Accept the newer figures" : "Accept it and place it"}
        onDone=${(/** @type {Thing[]} */ [checked]) => accept(seat, checked, older)}
        otherwise=${html`<button onClick=${() => send("decline", { seat })}>Decline it</button>`} />`
    }
  <//>`;
}
