/** Putting a tool into the GM's hand. */

import { isPhone } from "../../lib/screen-size.js";
import { getCamera } from "../stage/following.js";
import { edit } from "../state/interaction.js";
import { update } from "../state/store.js";

/** @import {Thing} from "../../types.js" */
/** @import {Tool} from "../state/interaction.js" */

/** @param {Tool} tool @param {boolean} [alone] Whether the palette closes, as on a phone, where it covers the board. */
export function arm(tool, alone = isPhone()) {
  update({ dialog: null, selected: null });
  edit(alone ? { tool, palette: null, hidden: false } : { tool });
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (tool.use === "add") makeRoomFor(tool.thing);
}

/** A ship would fill a view that was framed for wagons. @param {Thing} thing */
function makeRoomFor({ rect }) {
  const camera = getCamera();
  const side = 2 * Math.max(rect[2], rect[3]);
  if (!camera) return;
  const [x, y, width, height] = camera.visible;
  if (side > Math.min(width, height))
    camera.frame([x + (width - side) / 2, y + (height - side) / 2, side, side]);
}
