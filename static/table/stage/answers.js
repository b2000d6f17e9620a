/** The taps and keys that answer a move's questions: the card, the die, the path and the resting place. */

import { covers } from "../../board/geometry.js";
import { send } from "../state/connection.js";
import { jot } from "../state/interaction.js";
import { go, headFor, steer, stepBack } from "../state/planner.js";
import { store } from "../state/store.js";

/** @import {Touch} from "../../board/gestures.js" */
/** @import {KeyMeaning} from "./meanings.js" */

/** @param {string} selector @returns {NodeListOf<HTMLElement>} */
const inDock = (selector) => document.querySelectorAll(`.dock ${selector}`);

const theDefault = () => inDock("[data-default]")[0];

/** @type {KeyMeaning} */
export const cardKey = ({ key }) =>
  /^[1-7]$/.test(key) && (() => inDock("button.pick")[Number(key) - 1]?.click());

/** @param {string} key */
export const isDieKey = (key) => /^(\d|backspace|enter)$/.test(key);

/** A roll is typed into its field, wherever the focus was, and even before the field is there.
 * @type {KeyMeaning} */
export function rollKey({ key, onControl }) {
  const { typed = "" } = store.draft;
  if (!isDieKey(key)) return;
  if (key === "enter")
    return typed && !onControl ? () => send("answer", { value: Number(typed) }) : null;
  return () => {
    jot({ typed: key === "backspace" ? typed.slice(0, -1) : typed + key });
    theDefault()?.focus();
  };
}

/** @type {Record<string, () => unknown>} */
const STEERING = {
  arrowup: () => steer("straight"),
  arrowleft: () => steer("left"),
  arrowright: () => steer("right"),
  arrowdown: stepBack,
  backspace: stepBack,
  w: () => steer("straight"),
  a: () => steer("left"),
  d: () => steer("right"),
  s: stepBack,
  q: () => steer("turn_left"),
  e: () => steer("turn_right"),
};

/** Go is not one of them: a path is played only once she has seen it. @param {string} key */
export const isSteeringKey = (key) => key in STEERING;

/** @type {KeyMeaning} */
export const steeringKey = ({ key, shift, onControl }) =>
  !shift && (key === "enter" ? !onControl && go : STEERING[key]);

/** @param {Touch} touch */
export const steerTo = ({ square }) => headFor(square);

/** Another tap on the same square gives the next place that covers it. @param {Touch} touch */
export function pickPlace({ square }) {
  const places = store.view.prompt?.places ?? [];
  const covering = [...places.keys()].filter((n) => covers(places[n].rect, square));
  const place = covering.find((n) => n > (store.draft.place ?? 0)) ?? covering[0];
  if (place !== undefined) jot({ place });
}

/** @type {KeyMeaning} */
export const restKey = ({ key, onControl }) =>
  key === "enter" && !onControl && (() => theDefault()?.click());
