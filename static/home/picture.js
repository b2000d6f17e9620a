/** A board in small, for a sample or a table in a list. */

import { sidesAmong } from "../art/sides.js";
import { bounds, box } from "../board/geometry.js";
import { Ground, Pieces, stacked } from "../board/scenery.js";
import { html } from "../vendor/preact.js";

/** @import {ListedTable, Rect, Setting, Thing} from "../types.js" */

/** @param {{setting: Setting, things: Thing[], frame?: Rect, table?: string}} props */
export function Picture({ setting, things, frame, table }) {
  const cast = things.filter(({ type }) => type !== "object").map(({ rect }) => rect);
  const view = frame ?? (cast.length ? bounds(cast, 3) : bounds([[0, 0, 20, 10]]));
  const { map } = setting;
  return html`<svg aria-hidden="true" viewBox=${Object.values(box(view)).join(" ")}>
    <${Ground} setting=${setting} extent=${bounds([view], Math.max(60, view[3]))}>
      ${
        map?.image &&
        html`<image href="/api/tables/${table}/pictures/${encodeURIComponent(map.image)}-small"
          preserveAspectRatio="none" ...${box([map.x, map.y, map.width, map.height])} />`
      }
    <//>
    <${Pieces} things=${stacked(things)} sides=${sidesAmong(things)} />
  </svg>`;
}

/** @param {{table: ListedTable}} props */
export const TablePicture = ({ table: { id, picture } }) =>
  html`<span class="picture">${picture && html`<${Picture} table=${id} ...${picture} />`}</span>`;

/** @param {number} seconds Since 1970. */
export function day(seconds) {
  const date = new Date(seconds * 1000);
  const midnight = (/** @type {Date} */ of) => new Date(of).setHours(0, 0, 0, 0);
  const ago = Math.round((midnight(new Date()) - midnight(date)) / 86_400_000);
  if (ago >= 0 && ago < 7) return ["today", "yesterday"][ago] ?? `${ago} days ago`;
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "long", year });
}

/** @param {ListedTable} table */
export const standing = ({ round, played }) =>
  `Round ${round}${played ? ` · played ${day(played)}` : ""}`;
