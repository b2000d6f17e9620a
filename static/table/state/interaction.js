/**
 * What she is doing just now. It alone decides what a tap or a key means: `stage/meanings.js` has a
 * row for each kind. It follows from what the table asks of her, unless she has begun something.
 */

import { recall, remember } from "../../lib/remembered.js";
import { tableId } from "./connection.js";
import { isAnswering, isAsked, myPrompt, questionOf, store, update } from "./store.js";

/** @import {Aimed, Amount, Card, Command, Measure, Preview, Reading, Rect, Sent, Shots, TargetOffers, Thing, View} from "../../types.js" */

/**
 * @typedef {{use: "add", thing: Thing, command: Omit<Sent.Add, "type" | "x" | "y">, next?: Tool | null}
 *   | {use: "block" | "line", label: string, command: (from: number[], to: number[]) => Command | void}} Tool
 *   What the GM's next touch on the board adds or draws.
 * @typedef {Preview & {card: Card, choice: Amount}} CardPreview
 */

/**
 * What she can begin, and what each holds.
 * @typedef {object} Beginnings
 * @property {{palette?: string | null, tool?: Tool | null, hidden?: boolean}} editing
 *   The GM has a palette open, or a tool in hand. `hidden` is the palette's switch.
 * @property {{mark: (from: number[], to: number[]) => void, marked?: Rect, dock: () => unknown}} marking
 *   She marks squares, as for a hazard, and confirms them in a dock of its own.
 * @property {object} pointing
 * @property {{from?: Sent.RulerEnd, to?: Sent.RulerEnd, reading?: Reading}} measuring The ruler's ends so far.
 * @property {{action: string, preview?: CardPreview}} previewing Where one of the six cards leads.
 * @property {{id: string, to: number[], onto?: string, altitude?: number, measure?: Measure}} walking
 *   A creature is about to walk or fly. `onto` is the deck or the like that she tapped.
 * @property {{pointing: Sent.Pointing, aimed?: Aimed, asking?: boolean}} casting A power, and where it goes.
 * @property {{sizing: Sent.Sizing, offers?: TargetOffers}} targeting What she can do to a thing.
 * @property {{number: number, shots?: Shots}} aiming A bank of engines, and at what she has tapped.
 */

/** The kind that each prompt of hers leads to. */
const ASKED = /** @type {const} */ ({
  action: "driving",
  path: "steering",
  roll: "rolling",
  choice: "choosing",
  rest: "resting",
  walk: "standing",
  wait: "idle",
});

/**
 * @typedef {{[K in keyof Beginnings]: {kind: K} & Beginnings[K]}[keyof Beginnings]} Begun
 * @typedef {(typeof ASKED)[keyof typeof ASKED] | "answered" | "watching" | "preparing"} Given
 *   She has `answered` while her play is on its way or plays out. A replay or a TV is `watching`.
 * @typedef {Begun | {[K in Given]: {kind: K}}[Given]} Interaction
 */

/** These belong to no question, so they last until she ends them. */
const LASTING = ["editing", "marking", "pointing", "measuring"];

export const isLasting = () => LASTING.includes(store.begun?.kind ?? "");

/** @returns {Interaction} */
export function interaction() {
  const { begun, view, replay, playing } = store;
  if (replay || view.role === "screen") return { kind: "watching" };
  if (begun && isLasting()) return begun;
  if (view.preparing) return { kind: "preparing" };
  if (isAnswering() || (playing && isAsked())) return { kind: "answered" };
  return begun ?? { kind: ASKED[myPrompt()?.kind ?? "wait"] };
}

/**
 * What she has begun, if it is of this kind.
 * @template {Begun["kind"]} K
 * @param {K} kind
 */
export const begun = (kind) =>
  store.begun?.kind === kind ? /** @type {Extract<Begun, {kind: K}>} */ (store.begun) : null;

/** It takes the place of whatever she was doing. @param {Begun | null} next */
export const begin = (next) => update({ begun: next, held: null });

/** With kinds, only one of those is ended. @param {Begun["kind"][]} kinds */
export function end(...kinds) {
  if (!kinds.length || kinds.some(begun)) begin(null);
}

/** With neither a palette nor a tool left, the editing is over. @param {Beginnings["editing"]} changes */
export function edit(changes) {
  const next = { ...begun("editing"), ...changes };
  begin(next.palette || next.tool ? { ...next, kind: "editing" } : null);
}

export const toolInHand = () => begun("editing")?.tool;

/** An open palette stays open. */
export const putDown = () => edit({ tool: null });

export const cardPreview = () => begun("previewing")?.preview;

/** Opens a thing's card. Until the question changes, the editing keys may act on it.
 * @param {string | null | undefined} id */
export const select = (id) => update({ selected: id ?? null, picked: id ?? null });

/**
 * Her answer so far. It outlasts a reload, but not the question.
 * @typedef {object} Draft
 * @property {Record<string, number>} [amounts] The feet that she has chosen on each card.
 * @property {Omit<Sent.Declaration, "vehicle" | "action">} [settings]
 * @property {boolean} [keep] Whether she keeps the turn after the move.
 * @property {number[]} [tapped] The faces of her real dice.
 * @property {string} [typed] Their total.
 * @property {number} [place] Which resting place.
 * @property {Sent.Pointing} [pointing] The power that she is aiming.
 */

const draftName = () => `draft ${tableId} ${store.view.seat ?? store.view.role}`;

/** @param {Draft} changes */
export function jot(changes) {
  update({ draft: { ...store.draft, ...changes } });
  remember(draftName(), { [questionOf(store.view)]: store.draft });
}

/** Ends all that belonged to the view before this one. @param {View | null} before */
export function outdate(before) {
  const { view } = store;
  if (!before || questionOf(before) !== questionOf(view)) {
    // A ruler would take the taps that her new question needs.
    if (!isLasting() || (begun("measuring") && myPrompt())) end();
    const drafts = recall(draftName(), /** @type {Record<string, Draft>} */ ({}));
    const heeding = store.heeding && ["roll", "path"].includes(view.prompt?.kind ?? "");
    update({ area: null });
    update({ draft: drafts[questionOf(view)] ?? {}, picked: null, advice: null, heeding });
  }
  const bank = view.prompt?.banks?.[begun("aiming")?.number ?? -1];
  if (!bank || bank.why_not) end("aiming");
  if (!view.things[store.selected ?? ""]) select(null);
  if (before?.help !== view.help) update({ advice: null });
  if (!isSameTurn(before, view)) update({ walker: null, foes: [], marks: [] });
}

/** @param {View | null} before @param {View} view */
export const isSameTurn = (before, view) =>
  before?.turn === view.turn && before.round === view.round;
