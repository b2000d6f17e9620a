/** Plays a command's cues on the board, one after another. */

import { SQUARE } from "../art/palette.js";
import { signed } from "../lib/words.js";
import { spotOf } from "./geometry.js";
import { eased, tween } from "./motion.js";

/** @import {Cue, Thing} from "../types.js" */
/** @import {Spot} from "./geometry.js" */

/**
 * @typedef {{cue: Cue, spot: Spot, text?: string, from?: Spot, width?: number}} Effect
 *   A number, a word, a turning area or a skid mark, and where it belongs.
 */

const MOVES = new Set(["step", "slide", "turn", "shift", "throw"]);
/** @type {Record<Cue["cue"], number>} */
const MILLISECONDS = {
  step: 130,
  slide: 220,
  turn: 750,
  shift: 300,
  throw: 350,
  area: 650,
  shot: 250,
  blast: 700,
  hurt: 330,
  say: 250,
  dice: 500,
};
const LONGEST_SHOW = 4500;

/**
 * Copies do the moving, above the board. Gives the function that puts the originals back.
 * @param {Element} sheet
 * @param {Record<string, Thing>} things As they were before.
 * @param {Cue[]} cues
 * @param {(effect: Effect) => void} show
 * @param {() => boolean} hurried
 */
export async function animate(sheet, things, cues, show, hurried) {
  const length = cues.reduce((sum, { cue }) => sum + MILLISECONDS[cue], 0);
  const pace = Math.min(1, LONGEST_SHOW / length);
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  /** The copies of each thing and of its label. @type {Map<string, (SVGElement | undefined)[]>} */
  const copies = new Map();
  /** @type {Element[]} */
  const originals = [];
  const stage = /** @type {Element} */ (sheet.querySelector(".moving"));
  const thrown = new Set();

  /** @param {string} selector */
  function lift(selector) {
    const original = sheet.querySelector(selector);
    if (!original) return;
    const copy = stage.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    copy.append(...[...original.children].map((part) => part.cloneNode(true)));
    original.setAttribute("visibility", "hidden");
    originals.push(original);
    return copy;
  }

  /** @param {string} id @param {Spot} spot */
  function put(id, spot) {
    const [piece, label] =
      copies.get(id) ?? ["id", "label"].map((name) => lift(`[data-${name}="${CSS.escape(id)}"]`));
    const home = spotOf(things[id]);
    copies.set(id, [piece, label]);
    spots.set(id, spot);
    if (piece) piece.style.transform = styleOf(spot);
    if (label)
      label.style.transform = styleOf({ x: spot.x - home.x, y: spot.y - home.y, angle: 0 });
  }

  /** @param {string} id */
  const whereIs = (id) => spots.get(id) ?? spotOf(things[id]);

  /** @type {Map<string, number>} */
  const lost = new Map();

  /** Hit after hit counts up. @param {Cue} cue */
  function textOf({ cue, id, amount, text }) {
    if (cue === "blast") return undefined;
    if (amount === undefined) return text;
    const total = (lost.get(id) ?? 0) + amount;
    lost.set(id, total);
    return total ? signed(-total) : "0";
  }

  for (const cue of cues) {
    const thing = things[cue.id];
    if (!thing) continue;
    const from = whereIs(cue.id);
    const time = MILLISECONDS[cue.cue] * pace;
    if (!(MOVES.has(cue.cue) && cue.rect)) {
      show({ cue, spot: from, text: textOf(cue) });
      await tween(time, () => {}, hurried);
      continue;
    }
    const to = spotOf({ rect: cue.rect, facing: cue.facing });
    to.angle = cue.facing ? from.angle + ((to.angle - from.angle + 900) % 360) - 180 : from.angle;
    if (cue.cue === "throw") thrown.add(cue.id);
    const riders = Object.values(things)
      .filter((rider) => [rider.aboard, rider.mount].includes(cue.id) && !thrown.has(rider.id))
      .map((rider) => /** @type {const} */ ([rider.id, whereIs(rider.id)]));
    await tween(
      time,
      (part) => {
        const spot = cue.cue === "step" ? along(from, to, part) : swung(from, to, eased(part));
        put(cue.id, spot);
        for (const [id, seat] of riders) put(id, carried(seat, from, spot));
      },
      hurried,
    );
    if (cue.cue === "slide") show({ cue, spot: to, from, width: thing.width });
  }
  return () => {
    stage.replaceChildren();
    for (const original of originals) original.removeAttribute("visibility");
  };
}

/** @param {Spot} spot */
const styleOf = ({ x, y, angle }) =>
  `translate(${x * SQUARE}px, ${y * SQUARE}px) rotate(${angle}deg)`;

/** @param {Spot} from @param {Spot} to @param {number} part @returns {Spot} */
const along = (from, to, part) => ({
  x: from.x + (to.x - from.x) * part,
  y: from.y + (to.y - from.y) * part,
  angle: from.angle + (to.angle - from.angle) * part,
});

/** A turn first heads on the old way, then curves into the new one.
 * @param {Spot} from @param {Spot} to @param {number} part */
function swung(from, to, part) {
  if (from.angle === to.angle) return along(from, to, part);
  const eastWest = Math.abs(from.angle) % 180 === 90;
  const corner = { x: eastWest ? to.x : from.x, y: eastWest ? from.y : to.y, angle: 0 };
  const { x, y } = along(along(from, corner, part), along(corner, to, part), part);
  return { x, y, angle: along(from, to, eased(part)).angle };
}

/** @param {Spot} seat @param {Spot} from @param {Spot} now @returns {Spot} */
function carried(seat, from, now) {
  const turn = ((now.angle - from.angle) * Math.PI) / 180;
  const [dx, dy, cos, sin] = [seat.x - from.x, seat.y - from.y, Math.cos(turn), Math.sin(turn)];
  return { x: now.x + dx * cos - dy * sin, y: now.y + dx * sin + dy * cos, angle: 0 };
}
