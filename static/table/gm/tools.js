/** The rail from which the GM opens her palettes. */

import { GROUND_COLOURS } from "../../art/ground.js";
import { Portrait } from "../../board/scenery.js";
import { IconButton } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { titled } from "../../lib/words.js";
import { html, useState } from "../../vendor/preact.js";
import { getCamera } from "../stage/following.js";
import { store, update } from "../state/store.js";
import { MapButton } from "./files/entries.js";

/** @import {Thing} from "../../types.js" */
/** @import {Tool} from "../state/store.js" */

const Palette = lazy(() => import("./palettes.js"), "Palette");

/** On a phone the palette would cover the place that she wants to tap. @param {Tool} tool */
export function arm(tool) {
  update({
    tool,
    dialog: null,
    held: null,
    selected: null,
    palette: isPhone() ? null : store.palette,
  });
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

export function Tools() {
  const [unfolded, unfold] = useState(false);
  const { palette, catalogue } = store;
  if (!catalogue) return null;
  const { vehicles, creatures, objects } = catalogue;
  /** @param {Thing[]} things @param {string} kind */
  const face = (things, kind) =>
    html`<${Portrait} thing=${things.find((thing) => thing.kind === kind)} />`;
  /** @type {Record<string, unknown>} */
  const faces = {
    vehicles: face(vehicles, "light_wagon"),
    creatures: face(creatures, "goblin"),
    objects: face(objects, "barrel"),
    walls: face(objects, "masonry_wall"),
    ground: html`<${Swatch} kind=${store.view.setting.terrain} />`,
  };
  /** @param {string | null} name */
  const open = (name) => update({ palette: name, tool: null, held: null });
  return html`<div class="tools">
    <nav class="rail panel ${unfolded || palette ? "" : "folded"}" aria-label="Add to the board">
      <${IconButton} icon=${unfolded || palette ? "x" : "pencil"} label="Build" class="bare fold"
        aria-expanded=${unfolded}
        onClick=${() => {
          unfold(!(unfolded || palette));
          open(null);
        }} />
      ${Object.keys(faces).map(
        (name) =>
          html`<button class="bare" aria-pressed=${palette === name} onClick=${() => open(palette === name ? null : name)}>
            ${faces[name]}${titled(name)}
          </button>`,
      )}
      <${MapButton} />
    </nav>
    ${
      palette &&
      html`<section class="palette panel stack" aria-label=${titled(palette)}>
        <div class="row heading">
          <h2>${titled(palette)}</h2>
          <${IconButton} icon="x" label="Close the palette" class="bare" onClick=${() => open(null)} />
        </div>
        <${Palette} key=${palette} name=${palette} catalogue=${catalogue} />
      </section>`
    }
  </div>`;
}

/** @param {{kind: string}} props */
export const Swatch = ({ kind }) =>
  html`<span class="swatch" style=${{ background: GROUND_COLOURS[kind] }} />`;
