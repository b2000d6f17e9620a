/** Placing what the GM has pasted, and the characters that players bring. */

import { Dialog } from "../../lib/controls.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { Review } from "../paste/review.js";
import { send } from "../state/connection.js";
import { closeDialog, store, toast, whoIs } from "../state/store.js";
import { arm } from "./arm.js";
import { PastedFigures } from "./figures.js";
import { keep } from "./shelf.js";
import { Whose } from "./sides.js";

/** @import {StatBlock, Thing} from "../../types.js" */
/** @import {Tool} from "../state/interaction.js" */

/** A click for each, in turn. A lone foe is likely to be wanted in numbers.
 * @param {Thing[]} things @param {object} [how] @returns {Tool} */
function placing(things, how) {
  /** @param {Thing} thing @returns {Tool & {use: "add"}} */
  const tool = (thing) => ({ use: "add", thing, command: { ...how, figures: thing } });
  const [first, ...others] = things;
  if (first.npc && !others.length) return tool(first);
  const none = /** @type {Tool | null} */ (null);
  return {
    ...tool(first),
    next: others.reduceRight((next, one) => ({ ...tool(one), next }), none),
  };
}

/** @param {{blocks: StatBlock[], how?: object, children: unknown}} props */
export function Read({ blocks, how, children }) {
  /** @param {Thing[]} things */
  async function place(things) {
    // The vehicles come first, so that the others can be put aboard.
    const rank = (/** @type {Thing} */ { type }) => Number(type !== "vehicle");
    arm(
      placing(
        things.sort((a, b) => rank(a) - rank(b)),
        how,
      ),
    );
    for (const thing of things) {
      const kept = await keep(thing);
      if (!kept.ok) toast(`${thing.name} is not on your shelf. ${kept.message}`);
    }
  }
  return html`<${Review} blocks=${blocks} Form=${PastedFigures} Beside=${Whose}
    action=${blocks.length > 1 ? "Place them" : "Place it"} onDone=${place}>${children}<//>`;
}

/** It stays as she opened it, so that she accepts what she has seen. @param {{seat: string}} props */
export function Proposal({ seat }) {
  const waiting = store.view.proposals?.[seat];
  const [thing] = useState(waiting);
  useEffect(() => void (waiting || closeDialog()), [waiting]);
  /** @param {Thing[]} things */
  const accept = ([checked]) =>
    arm({ use: "add", thing: checked, command: { figures: checked, seat }, next: null });
  return html`<${Dialog} wide class="reviewing" title="${whoIs([seat])}’s character" onClose=${closeDialog}>
    ${
      thing &&
      html`<${Review} blocks=${[{ thing, doubts: [] }]} Form=${PastedFigures} Beside=${Whose}
        action="Accept it and place it" onDone=${accept}
        otherwise=${html`<button onClick=${() => send("decline", { seat })}>Decline it</button>`} />`
    }
  <//>`;
}
