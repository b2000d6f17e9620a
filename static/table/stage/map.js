/** The GM's picture, under the grid. */

import { box } from "../../board/geometry.js";
import { html } from "../../vendor/preact.js";
import { tableId } from "../state/connection.js";

/** @import {Setting} from "../../types.js" */

/** @typedef {NonNullable<Setting["map"]>} BattleMap */

const onPhone = Math.min(screen.width, screen.height) < 600;

/** @param {BattleMap} map */
export const pictureUrl = ({ image }) =>
  `/api/tables/${tableId}/pictures/${encodeURIComponent(image ?? "")}${onPhone ? "-small" : ""}`;

/** Stretched over its squares, so a copy of any size lines up. @param {{map: BattleMap, href?: string}} props */
export const MapPicture = ({ map, href = pictureUrl(map) }) =>
  map.image &&
  html`<image class="map" href=${href} preserveAspectRatio="none"
    ...${box([map.x, map.y, map.width, map.height])} />`;
