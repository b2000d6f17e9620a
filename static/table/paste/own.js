/** A player hands her own character to the GM. */

import { Select } from "../../lib/controls.js";
import { html, useState } from "../../vendor/preact.js";
import { Figures } from "../figures/form.js";
import { send } from "../state/connection.js";
import { closeDialog } from "../state/store.js";
import { Review } from "./review.js";

/** @import {StatBlock, Thing} from "../../types.js" */

const THE_GMS = { npc: undefined, note: undefined, group: undefined };

/** @param {{thing: Thing}} props */
const OwnFigures = ({ thing, ...rest }) =>
  html`<${Figures} ...${rest} thing=${{ ...thing, ...THE_GMS }} />`;

/** @param {Thing[]} things */
async function propose([figures]) {
  const reply = await send("propose", { figures });
  if (reply.ok) closeDialog();
  return reply;
}

/** A character builder's export can hold her companions too.
 * @param {{blocks: StatBlock[], children: unknown}} props */
export function Read({ blocks, children }) {
  const [hers, pick] = useState(0);
  return html`${
    blocks.length > 1 &&
    html`<${Select} label="Which is yours?" value=${hers} options=${blocks.map(({ thing }, n) => [n, thing.name])} onChange=${pick} />`
  }
    <${Review} key=${hers} blocks=${[blocks[hers]]} Form=${OwnFigures} action="Send it to the GM" onDone=${propose}>${children}<//>`;
}
