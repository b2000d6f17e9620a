/** One board at two scales: the chart on a ship's turn, and the deck on a passenger's. */

import { SEA_SQUARE } from "../../art/palette.js";
import { bounds, isStanding, overlap } from "../../board/geometry.js";
import { walker } from "../state/on-foot.js";
import { currentTurn, store } from "../state/store.js";

/** @import {Rect, Thing} from "../../types.js" */

/** The feet within which a foe shares the chart. */
const IN_SIGHT = 850;
/** The squares within which those who only watch a deck see her foe's too. */
const WITHIN_HAIL = 30;

/** Those of another side who are up and within so many squares of it, the nearest first.
 * @param {Thing} own @param {number} squares */
export function rivalsNear({ rect, side }, squares) {
  const around = bounds([rect], squares);
  /** @param {Thing} one */
  const away = (one) => Math.hypot(one.rect[0] - rect[0], one.rect[1] - rect[1]);
  return Object.values(store.view.things)
    .filter((one) => side && one.side && one.side.toLowerCase() !== side.toLowerCase())
    .filter(
      (one) =>
        isStanding(one) && !["dying", "stable"].includes(one.state) && overlap(one.rect, around),
    )
    .sort((a, b) => away(a) - away(b));
}

/** The nearest foe on another ship, if she has something to shoot at it. @param {Thing} one */
export function markAcrossTheWater(one) {
  const shoots = one.attacks?.some(({ range }) => range) || one.powers?.length;
  const rivals = shoots ? rivalsNear(one, WITHIN_HAIL).filter(({ id }) => id !== one.aboard) : [];
  return rivals.find(({ hull }) => !hull) ?? rivals[0];
}

/** The ships under the naval rules that are not of her side, with the feet to each. */
export const rangesNow = () => store.plan?.ranges ?? store.view.prompt?.ranges ?? {};

/** The ship that the table waits for, if she has a course or a free move to choose. */
export function shipInHand() {
  const { prompt, things } = store.view;
  const ship = things[prompt?.subject ?? ""];
  return ship?.berth && prompt?.kind !== "roll" ? ship : null;
}

/** With the nearest foe, if it is in sight. @param {Thing} ship @param {Rect} around @returns {Rect} */
function chartOf(ship, around) {
  const others = Object.values(store.view.things).filter(
    ({ id, berth, side, state }) =>
      berth && id !== ship.id && !(side && side === ship.side) && state !== "destroyed",
  );
  /** @param {Rect} rect */
  const feet = ([x, y]) => Math.hypot(x - ship.rect[0], y - ship.rect[1]) * 5;
  const [foe] = others.map(({ rect }) => rect).sort((a, b) => feet(a) - feet(b));
  return bounds([around, foe && feet(foe) <= IN_SIGHT ? foe : around], SEA_SQUARE / 2);
}

/** The deck that has the turn, with any that is grappled to it. */
function deckInHand() {
  const { prompt, things } = store.view;
  const one = things[prompt?.kind === "walk" ? (prompt.subject ?? "") : ""];
  const deck = things[one?.aboard ?? ""];
  // A pilot who has sailed looks to her engines and her foe, and not to her own deck.
  const sailed = currentTurn(store.view)?.members.includes(deck?.id) && !deck.lashed_to?.length;
  if (!deck?.berth || sailed) return null;
  const decks = [deck.id, ...(deck.lashed_to ?? [])].flatMap((id) => things[id] ?? []);
  // Whoever has the turn needs squares that she can tap, and has arrows to her foes.
  const atPeace =
    decks.length < 2 && !rivalsNear(one, WITHIN_HAIL).some(({ aboard }) => aboard === deck.id);
  if (atPeace && (!walker() || markAcrossTheWater(one)))
    decks.push(
      ...rivalsNear(deck, WITHIN_HAIL)
        .filter(({ berth }) => berth)
        .slice(0, 1),
    );
  return bounds(
    decks.map(({ hull, rect }) => hull ?? rect),
    1,
  );
}

/**
 * What to show under the naval rules, in place of what would be shown otherwise.
 * @param {Rect} usual
 * @returns {{rect: Rect, scale: "chart" | "deck"} | null}
 */
export function atSea(usual) {
  const { prompt, things, turn } = store.view;
  const deck = deckInHand();
  if (deck) return { rect: deck, scale: "deck" };
  const ship = shipInHand() ?? (prompt?.kind === "walk" ? things[turn ?? ""] : null);
  if (!ship?.berth) return null;
  const places = prompt?.kind === "choice" ? (prompt.places ?? []).map(({ rect }) => rect) : [];
  return { rect: chartOf(ship, bounds([usual, ship.rect, ...places])), scale: "chart" };
}
