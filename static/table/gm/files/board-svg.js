/** The board as an SVG file that needs nothing else. */

import { portraitOf } from "../../../art/face.js";
import { GROUND_COLOURS } from "../../../art/ground.js";
import { SQUARE } from "../../../art/palette.js";
import { sidesAmong } from "../../../art/sides.js";
import { bounds, box } from "../../../board/geometry.js";
import { Labels, labelled } from "../../../board/labels.js";
import { Defs, decksInPlay, Ground, Pieces, stacked } from "../../../board/scenery.js";
import { Refused } from "../../../lib/http.js";
import { html, render } from "../../../vendor/preact.js";
import { MapPicture, pictureUrl } from "../../stage/map.js";
import { store } from "../../state/store.js";

/** @import {Rect, Setting} from "../../../types.js" */

/** XML has no way to write these. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** @param {boolean} secrets Whether hidden things are drawn. */
export async function boardSvg(secrets) {
  const { name, setting, things } = store.view;
  const { map } = setting;
  const shown = stacked(Object.values(things)).filter(({ unseen }) => secrets || !unseen);
  const rects = shown.map(({ rect }) => rect);
  if (map) rects.push([map.x, map.y, map.width, map.height]);
  const extent = rects.length ? bounds(rects, 2) : /** @type {Rect} */ ([0, 0, 32, 20]);
  const { x, y, width, height } = box(extent);
  const href = map?.image && (await embedded(pictureUrl(map), setting));
  const pieces = await Promise.all(
    shown.map(async (thing) => {
      const url = portraitOf(thing);
      return url ? { ...thing, portrait: await embedded(url, setting) } : thing;
    }),
  );
  const holder = document.createElement("div");
  render(
    html`<svg viewBox="${x} ${y} ${width} ${height}" width=${width} height=${height}>
      <title>${name}</title>
      <${Defs} />
      <${Ground} setting=${setting} extent=${extent}>
        ${href && html`<${MapPicture} map=${map} href=${href} />`}
      <//>
      <${Pieces} things=${pieces} sides=${sidesAmong(shown)} decks=${decksInPlay(shown)} />
      <${Labels} ...${labelled(shown, 1 / SQUARE)} sight=${extent} />
    </svg>`,
    holder,
  );
  const xml = new XMLSerializer().serializeToString(holder.children[0]);
  return new Blob([xml.replace(UNWRITABLE, " ")], { type: "image/svg+xml" });
}

/** As a JPEG, since SVG editors need not read WebP. @param {string} url @param {Setting} setting */
async function embedded(url, { terrain }) {
  const response = await fetch(url);
  if (!response.ok) throw new Refused(await response.json());
  const picture = await createImageBitmap(await response.blob()).catch(() => {
    throw new Refused({
      code: "picture",
      message: "This browser cannot draw the board’s pictures.",
    });
  });
  const { width, height } = picture;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = GROUND_COLOURS[terrain];
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0);
  return canvas.toDataURL("image/jpeg", 0.85);
}
