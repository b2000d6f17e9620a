/** The rail from which the GM opens her palettes. */

import { overlap } from "../../board/geometry.js";
import { Portrait } from "../../board/scenery.js";
import { IconButton } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { titled } from "../../lib/words.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { getCamera } from "../stage/following.js";
import { wholeScene } from "../stage/framing.js";
import { begin, begun, edit, toolInHand } from "../state/interaction.js";
import { store } from "../state/store.js";
import { MapButton } from "./files/entries.js";
import { Swatch } from "./swatch.js";

/** @import {Thing} from "../../types.js" */

const Palette = lazy(() => import("./palettes.js"), "Palette");

/** A phone's rail unfolds over the board. A scene that was all in sight stays so. */
function uncoverScene() {
  const { things, setting } = store.view;
  const [camera, scene] = [getCamera(), wholeScene()];
  if (!(camera && isPhone() && (setting.map || Object.keys(things).length))) return;
  const [x, , width] = camera.inWindow;
  if (scene[0] >= x - 1 && scene[0] + scene[2] <= x + width + 1 && overlap(scene, camera.visible))
    camera.reveal([scene[0], camera.visible[1] + camera.visible[3] / 2, scene[2], 1]);
}

export function Tools() {
  const [unfolded, unfold] = useState(false);
  const [{ catalogue }, palette] = [store, begun("editing")?.palette];
  // On a phone it would cover the play.
  useEffect(() => unfold(false), [store.view.preparing]);
  useEffect(() => void ((unfolded || palette) && uncoverScene()), [Boolean(unfolded || palette)]);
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
  const open = (name) => begin(name ? { kind: "editing", palette: name } : null);
  /** It may be in the way of the pieces that she has yet to place, so those stay in her hand. */
  const close = () => {
    const tool = toolInHand();
    if (tool && "next" in tool) edit({ palette: null });
    else open(null);
  };
  return html`<div class="tools ${unfolded || palette ? "unfolded" : ""}">
    <nav class="rail panel ${unfolded || palette ? "" : "folded"}" aria-label="Add to the board">
      <${IconButton} icon=${unfolded || palette ? "x" : "pencil"} label="Build" class="bare fold"
        aria-expanded=${unfolded}
        onClick=${() => {
          unfold(!(unfolded || palette));
          close();
        }} />
      ${Object.keys(faces).map(
        (name) =>
          html`<button class="bare" aria-pressed=${palette === name} onClick=${() => (palette === name ? close() : open(name))}>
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
          <${IconButton} icon="x" label="Close the palette" class="bare" onClick=${close} />
        </div>
        <${Palette} key=${palette} name=${palette} catalogue=${catalogue} />
      </section>`
    }
  </div>`;
}
