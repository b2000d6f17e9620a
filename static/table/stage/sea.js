/** One board at two scales: the chart on a ship's turn, and the deck on a passenger's. */

import { bounds } from "../../board/geometry.js";
import { currentTurn, store } from "../state/store.js";

/** @import {Rect, Thing} from "../../types.js" */

const SEA_SQUARE = 6;
/** The feet within which a foe shares the chart. */
const IN_SIGHT = 850;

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
