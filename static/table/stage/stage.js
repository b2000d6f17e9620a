/** Shows each new state of the table in turn, once the move that led to it has played out. */

import { animate } from "../../board/animation.js";
import { bounds } from "../../board/geometry.js";
import { rememberTable } from "../../lib/remembered.js";
import { isPhone } from "../../lib/screen-size.js";
import { callToTurn } from "../seat/call.js";
import { linkKey, tableId } from "../state/connection.js";
import { end, outdate } from "../state/interaction.js";
import { isCalled, store, update } from "../state/store.js";
import { follow, getCamera } from "./following.js";
import { takeTypedAhead } from "./keys.js";

/** @import {Effect} from "../../board/animation.js" */
/** @import {Cue, Thing, View} from "../../types.js" */

/** @type {{view: View, cues: Cue[]}[]} */
const backlog = [];

/** @param {View} view @param {Cue[]} cues */
export async function present(view, cues) {
  if (backlog.length && !cues.length && store.view.self_play && !view.self_play) showPause();
  if (backlog.push({ view, cues }) > 1) return;
  while (backlog.length) {
    const [next] = backlog;
    const moving = next.cues.length > 0 && store.view && !store.replay;
    if (moving) {
      end("previewing", "casting");
      update({ playing: true, area: null });
    }
    const restore = moving && (await perform(store.view.things, next.cues).catch(console.error));
    if (restore) restore();
    backlog.shift();
    settle(next.view);
  }
}

/** A crowd's move plays on for seconds, and she must see at once that Pause was heard. */
function showPause() {
  for (const waiting of backlog) waiting.view = { ...waiting.view, self_play: false };
  update({ view: { ...store.view, self_play: false } });
}

/** @param {Record<string, Thing>} things @param {Cue[]} cues */
export async function perform(things, cues) {
  const camera = getCamera();
  if (!camera) return;
  const moves = cues.filter(({ rect }) => rect);
  if (moves.some(({ cue }) => cue === "step" || cue === "slide")) update({ effects: [] });
  const ground = [
    ...moves.flatMap(({ rect, id }) => (rect && things[id] ? [rect, things[id].rect] : [])),
    ...cues.flatMap(({ blocks = [] }) => blocks),
  ];
  if (ground.length) await follow(bounds(ground, 1));
  const restore = await animate(camera.sheet, things, cues, show, () => backlog.length > 2);
  update({
    effects: store.effects.filter(({ cue }) => !["area", "shot", "blast"].includes(cue.cue)),
  });
  return restore;
}

/** @param {Effect} effect */
function show(effect) {
  const { cue } = effect;
  if (cue.cue === "dice") {
    update({ dice: cue });
    setTimeout(() => store.dice === cue && update({ dice: null }), 2800);
    return;
  }
  const others = store.effects.filter((old) => !(effect.text && old.text && old.cue.id === cue.id));
  update({ effects: [...others, effect] });
  if (effect.text) {
    setTimeout(() => update({ effects: store.effects.filter((other) => other !== effect) }), 1600);
  }
}

/** @param {View} view */
function settle(view) {
  const before = store.view;
  const wasCalled = before && isCalled();
  update({ view, playing: false, plan: view.prompt?.plan ?? null });
  outdate(before);
  // On a phone, what she was reading meanwhile would cover her turn.
  if (isPhone() && isCalled() && !wasCalled && view.seat)
    update({ logOpen: false, selected: null });
  if (before && view.revision === before.revision + 1 && !view.playing_out) {
    const fresh = view.lines.filter(({ revision }) => revision === view.revision);
    const fanfare = fresh.find(({ rule }) => rule === "race" && !view.result)?.text;
    if (fanfare) update({ fanfare });
    if (fanfare) setTimeout(() => store.fanfare === fanfare && update({ fanfare: null }), 6000);
  }
  if (before?.lesson?.key !== view.lesson?.key) update({ effects: [], dice: null });
  const listed = view.role !== "screen" && !view.lesson;
  if (listed && (before?.name !== view.name || before.role !== view.role)) {
    rememberTable({ id: tableId, key: linkKey(), name: view.name, gm: view.role === "gm" });
  }
  callToTurn();
  takeTypedAhead(before);
}
