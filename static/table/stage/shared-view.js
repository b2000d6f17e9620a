/** What the shared screen shows when it does not follow the action: the GM's view, or a still board. */

import { bounds, overlap } from "../../board/geometry.js";
import { recall, remember } from "../../lib/remembered.js";
import { ask, on, tableId } from "../state/connection.js";
import { currentTurn, store } from "../state/store.js";
import { ON_FOOT } from "./framing.js";

/** @import {Camera} from "../../board/camera.js" */
/** @import {Rect} from "../../types.js" */

/** @typedef {{follows: "action" | "gm", flat: boolean, inches: number}} ScreenSettings */

/** @returns {ScreenSettings} */
export const screenSettings = () =>
  recall("screen", { follows: "action", flat: false, inches: 55 });

export const isScreen = () => store.view.role === "screen";
/** Miniatures stand on it, so only a hand on the TV itself moves its board. */
const liesFlat = () => isScreen() && screenSettings().flat;
const followsGm = () => isScreen() && !liesFlat() && screenSettings().follows === "gm";
export const ignoresAction = () => followsGm() || liesFlat();

const turnTakers = () =>
  (currentTurn(store.view)?.members ?? []).flatMap((id) => store.view.things[id] ?? []);

/** Whether the GM's view may be drawn to something that the players cannot see. */
export const isSecret = () =>
  store.view.prompt?.kind !== "rest" &&
  (Boolean(store.view.secret) || turnTakers().some(({ hidden }) => hidden));

/** What the shared screen was last sent of the GM's view. @type {Rect | null} */
let shared = null;
let withheld = false;

/** @param {Camera} camera @param {Rect} opening What to show first, but for a flat TV's own place. */
export function attachScreen(camera, opening) {
  on("camera", ({ x, y, width, height }) => {
    if (followsGm() && store.view.prompt?.kind !== "wait") camera.frame([x, y, width, height]);
  });
  on("here", (arrival) => arrival.new && arrival.who === "screen" && viewRested(camera));
  const left = liesFlat() ? recall(`flat ${tableId}`, /** @type {Rect | null} */ (null)) : null;
  camera.frame(left ?? opening, true);
  applyScreenSettings(camera);
}

/** @param {Camera | null} camera */
export function applyScreenSettings(camera) {
  if (!isScreen()) return;
  const { flat, inches } = screenSettings();
  camera?.lock(flat ? Math.hypot(screen.width, screen.height) / inches : null);
  if (followsGm()) ask("here", true);
}

/** @param {Camera | null} camera */
export function viewRested(camera) {
  if (!camera) return;
  if (liesFlat()) remember(`flat ${tableId}`, camera.visible);
  if (!(withheld || isSecret())) share(camera.visible);
}

/** @param {Rect} rect What a shared screen that follows the GM is to show. */
function share(rect) {
  const [x, y, width, height] = rect;
  if (store.view.role !== "gm" || !store.online.has("screen") || store.replay) return;
  if (!(width > 0 && height > 0)) return;
  shared = rect;
  ask("camera", { x, y, width, height });
}

/**
 * During a secret turn the shared screen stays with what is seen of it, if anything is.
 * Afterwards her own view goes back there.
 * @param {Camera | null} camera
 */
export function keepSecret(camera) {
  if (withheld && !isSecret() && shared) camera?.frame(shared, true);
  withheld = isSecret();
  if (!withheld || store.view.secret) return;
  const seen = turnTakers().flatMap(({ hidden, rect }) => (hidden ? [] : [rect]));
  if (seen.some((rect) => !(shared && overlap(rect, shared)))) share(bounds(seen, ON_FOOT));
}
