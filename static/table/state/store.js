/** All that the table's page knows. Changing it redraws the page. */

/** @import {Effect} from "../../board/animation.js" */
/** @import {Advice, Catalogue, Cue, Frame, Plan, Range, Rect, Thing, View} from "../../types.js" */
/** @import {Begun, Draft} from "./interaction.js" */

export const store = {
  /** As it is shown, which is behind the server's while a move plays out. */
  view: /** @type {View} */ (/** @type {unknown} */ (null)),
  /** @type {Frame | null} */
  replay: null,
  /** Why this page cannot be at the table. @type {string | null} */
  barred: null,
  /** Whether that is only until the GM answers her claim to a seat. */
  claiming: false,
  /** Whether the answer was no. */
  turnedAway: false,
  connected: false,
  /** From taking a seat until the server has let it in. */
  joining: false,
  /** How often the address in the server's links has changed. */
  readdressed: 0,
  /** How a command stands that the server has not confirmed. @type {"" | "sent" | "overdue"} */
  unconfirmed: "",
  /** The question to which a play is on its way. @type {string | null} */
  answering: null,
  /** Whether Go has been waiting a while for a change to the plan. */
  goHeld: false,
  playing: false,
  /** The seats, "gm" and "screen", that are online. @type {Set<string>} */
  online: new Set(),
  /** @type {Plan | null} */
  plan: null,
  /** How many changes to the plan the server has yet to answer. */
  revising: 0,
  /** Only `interaction.js` changes this and the next two. @type {Begun | null} */
  begun: null,
  /** @type {Draft} */
  draft: {},
  /** What she has selected since the question was asked. @type {string | null} */
  picked: null,
  /** A tactic’s proposal, or a hint. @type {Advice | null} */
  advice: null,
  /** She took the hint's action, so its path is drawn after the roll. */
  heeding: false,
  /** A result that this player has put away. @type {View["result"]} */
  seenResult: null,
  /** The nearest, with their ranges. @type {Range[]} */
  foes: [],
  /** Those aboard them whom she can shoot. @type {Range[]} */
  marks: [],
  /** The part of the board that is in sight. @type {Rect | null} */
  sight: null,
  /** Which of a group is walking. @type {string | null} */
  walker: null,
  /** The part of a turn that the GM has taken over from its player. @type {string | null} */
  takenOver: null,
  /** @type {string | null} */
  selected: null,
  /** What is being dragged, placed or drawn. @type {{thing?: Thing, rect?: Rect, line?: number[][]} | null} */
  held: null,
  /** How far the GM is putting a piece from the party. @type {{rect: Rect, texts: string[]} | null} */
  spacing: null,
  /** @type {Effect[]} */
  effects: [],
  /** @type {{x: number, y: number, name: string}[]} */
  pings: [],
  /** @type {import("../../types.js").PowerArea | null} Where someone else is aiming a power. */
  area: null,
  /** @type {Cue | null} */
  dice: null,
  /** A lap or a finish, in large type. @type {string | null} */
  fanfare: null,
  /** @type {string | null} */
  toast: null,
  /** On a phone, where it would cover the board. */
  logOpen: false,
  /** @type {(() => unknown) | null} */
  dialog: null,
  /** @type {Catalogue | null} */
  catalogue: null,
};

let redraw = () => {};

/** @param {() => void} listener */
export function onChange(listener) {
  redraw = listener;
}

/** @param {Partial<typeof store>} changes */
export function update(changes) {
  Object.assign(store, changes);
  redraw();
}

export const closeDialog = () => update({ dialog: null });

/** @param {string} message */
export function toast(message) {
  update({ toast: message });
  setTimeout(() => store.toast === message && update({ toast: null }), 7000);
}

/** What the board shows: a moment of the replay, or the live table. */
export const shown = () => store.replay ?? store.view;

/** @param {Frame | View} view */
export const currentTurn = ({ order, turn }) => order.find(({ key }) => key === turn);

/** @type {string | null} */
let lastSeen = null;

/** While a hidden piece has the turn, the one before it seems to go on. */
export function turnShown() {
  const { order, turn, prompt } = store.view;
  if (turn || prompt?.kind !== "wait") lastSeen = turn;
  return order.find(({ key }) => key === lastSeen);
}

export const isGm = () => store.view.role === "gm";

/** A lesson's pupil holds the GM's key, but only drives. */
export const isReferee = () => isGm() && !store.view.lesson;

/** @param {Thing | undefined} thing */
export const isMine = (thing) =>
  Boolean(thing) && (isGm() || (store.view.seat !== null && thing?.seat === store.view.seat));

/** @param {View} view */
const playersPart = ({ round, turn, prompt }) => `${round} ${turn} ${prompt?.seats}`;

/** The GM answers for a player who is online only once she has asked to, so never by habit. */
export const isLeftToPlayer = () =>
  isGm() &&
  Boolean(store.view.prompt?.seats.some((seat) => store.online.has(seat))) &&
  store.takenOver !== playersPart(store.view);

export const takeOver = () => update({ takenOver: playersPart(store.view) });

/** Whether the prompt is for this viewer to answer. */
export function isAsked() {
  const { prompt, seat, help } = store.view;
  const mine = prompt && (isGm() ? !isLeftToPlayer() : seat && prompt.seats.includes(seat));
  return Boolean(mine) && help !== "plays";
}

/** The prompt, if this viewer may answer it now. */
export const myPrompt = () =>
  isAsked() && !store.replay && !store.playing ? store.view.prompt : null;

/** Tells one question from the next. @param {View} view */
export const questionOf = ({ prompt }) => `${prompt?.kind} ${prompt?.key}`;

/** Whether an answer to the prompt may already be on its way. */
export const isAnswering = () => store.answering === questionOf(store.view);

/** Whether the table waits for this viewer. A GM who plays alone needs no telling. */
export function isCalled() {
  const { prompt, seat, seats } = store.view;
  if (store.view.help === "plays") return false;
  if (isGm()) return seats.length > 0 && prompt?.seats.length === 0;
  return Boolean(seat && prompt?.seats.includes(seat));
}

/** @param {string[]} seats */
export const whoIs = (seats) =>
  store.view.seats
    .filter(({ id }) => seats.includes(id))
    .map(({ name }) => name)
    .join(" and ") || "the GM";
