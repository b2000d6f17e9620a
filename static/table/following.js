/** Keeps the action in sight, and lets the shared screen follow the GM's view. */

import { AHEAD, bounds } from "../board/geometry.js";
import { recall } from "../lib/remembered.js";
import { socket } from "./connection.js";
import { shown, store } from "./store.js";

/** @import {Camera} from "../board/camera.js" */
/** @import {Lit, Rect, Thing} from "../types.js" */

/** @type {Camera | null} */
let camera = null;
export const getCamera = () => camera;

/** @typedef {{follows: "action" | "gm", flat: boolean, inches: number}} ScreenSettings */

/** @returns {ScreenSettings} */
export const screenSettings = () =>
  recall("screen", { follows: "action", flat: false, inches: 55 });

const isScreen = () => store.view.role === "screen";
const followsGm = () => isScreen() && screenSettings().follows === "gm";

/** @param {Camera} own */
export function attach(own) {
  camera = own;
  socket.on("camera", ({ x, y, width, height }) => followsGm() && own.frame([x, y, width, height]));
  socket.on("here", (arrival) => arrival.new && arrival.who === "screen" && shareView());
  own.frame(opening(), true);
  applyScreenSettings();
}

export function applyScreenSettings() {
  if (!isScreen()) return;
  const { flat, inches } = screenSettings();
  camera?.lock(flat ? Math.hypot(screen.width, screen.height) / inches : null);
  if (followsGm()) socket.emit("here", true);
}

export function shareView() {
  if (!camera || store.view.role !== "gm" || !store.online.has("screen")) return;
  const [x, y, width, height] = camera.visible;
  if (width > 0 && height > 0) socket.emit("camera", { x, y, width, height });
}

/** @param {Rect} rect */
export const follow = (rect) => (followsGm() ? undefined : camera?.reveal(rect));

/** The ground that a vehicle may be about to use. @param {Thing} thing @returns {Rect} */
function outlook({ rect, facing, speed, thrust = 20 }) {
  if (!facing) return bounds([rect], 5);
  const [x, y, width, height] = rect;
  const ahead = Math.min(speed + thrust, 90) / 5;
  const [dx, dy] = AHEAD[facing];
  return bounds([rect, [x + dx * ahead, y + dy * ahead, width, height]], 2);
}

/** @param {Lit} lit */
const inTheOpen = ({ forward = [], diagonal = [], slide = [] }) => [
  ...forward,
  ...diagonal,
  ...slide,
];

/** What the table is waiting on. @returns {Rect | null} */
function action() {
  const { prompt, things } = store.view;
  const subject = prompt && things[prompt.subject];
  if (!subject) return null;
  if (prompt.kind === "rest") return bounds([subject.rect, prompt.area], 1);
  if (prompt.kind === "walk")
    return bounds(prompt.walkers.map((id) => things[id].rect).concat([subject.rect]), 4);
  if (store.preview && innerWidth < 700) {
    return bounds([subject.rect, ...inTheOpen(store.preview.success.lit)], 1);
  }
  if (prompt.kind === "action") return outlook(subject);
  if (!store.plan) return bounds([subject.rect], 2);
  const { lit, trail, turn } = store.plan;
  return bounds([...inTheOpen(lit), ...trail, turn?.area ?? trail[0]], 1);
}

/** @returns {Rect} */
export function everything() {
  const { things, setting } = shown();
  const rects = Object.values(things).map(({ rect }) => rect);
  if (setting.map)
    rects.push([setting.map.x, setting.map.y, setting.map.width, setting.map.height]);
  return rects.length ? bounds(rects, 1) : [0, 0, 32, 20];
}

/** All who take part, unless that would make them too small to play with. */
function opening() {
  const actors = Object.values(store.view.things).filter(
    ({ facing, conditions }) => facing || conditions,
  );
  const now = action();
  if (!now) return everything();
  const cast = bounds([now, ...actors.map(({ rect }) => rect)], 1);
  return cast[2] * 15 < innerWidth ? cast : now;
}

/** Called when the question, the plan or the room for them changes. */
export function followAction() {
  const rect = action();
  if (!rect || followsGm() || store.replay || store.tool) return;
  const roomy = camera && camera.visible[2] * camera.visible[3] > rect[2] * rect[3] * 6;
  // Someone with a big window has her own view; a phone or a TV closes in again.
  if (roomy && innerWidth < 700 && store.view.prompt?.kind !== "choice") camera?.frame(rect);
  else if (isScreen() && !screenSettings().flat && store.view.prompt?.kind === "action") {
    camera?.frame(bounds([rect], 5));
  } else follow(rect);
}
