/** Finds each label a place where it covers no token, panel or other label. All is in squares. */

import { bounds, overlap } from "./geometry.js";

/** @import {Rect} from "../types.js" */

/**
 * @typedef {object} Wish
 * @property {Rect} rect What the label is about.
 * @property {string[]} texts The first that fits is used. With none, it only keeps later labels
 *   off its rect.
 * @property {string} [sides] Those to try, in order, from "nsew", and "o" for on top of it.
 * @property {number} [reach] How many steps it may move away. With none it lies alongside.
 * @property {boolean} [always] With no room anywhere, it is shown all the same.
 * @property {boolean} [bare] It shuns other creatures, whose name it would be taken for.
 * @property {boolean} [tied] Except on its first side, it leaves the places beside creatures to
 *   their names.
 * @property {Rect} [deck] The one obstacle that it may lie on.
 */

/**
 * @typedef {object} Room
 * @property {number} pixel The size of a label's pixel.
 * @property {Rect} sight
 * @property {Rect[]} tokens
 * @property {Rect[]} [faces] Those of the tokens that are creatures.
 * @property {Rect[]} [panels]
 * @property {Rect[]} [spared] Covered only for want of a better side.
 * @property {Rect[]} [landmarks] Covered only for want of any other place.
 */

/** In pixels, as are the next three. */
const GAP = 3;
/** A name must be this much nearer to its own token than to any other. */
const NEARER = 6;
const STEP = 15;
const CELL = 96;

/** Rects, filed by the cells that they touch, so that a crowd costs no more for each of its labels. */
class Taken {
  /** @type {Map<number, Rect[]>} */
  #cells = new Map();

  /** @param {Rect[]} rects @param {Rect} area @param {number} cell */
  constructor(rects, area, cell) {
    this.area = area;
    this.cell = cell;
    for (const rect of rects) this.add(rect);
  }

  /** @param {Rect} rect */
  #filesOf(rect) {
    const [x, y, width, height] = within(rect, this.area).map((length) => length / this.cell);
    const files = [];
    for (let column = Math.floor(x); column <= x + width; column++) {
      for (let row = Math.floor(y); row <= y + height; row++) {
        const key = column * 4096 + row;
        const file = this.#cells.get(key) ?? [];
        this.#cells.set(key, file);
        files.push(file);
      }
    }
    return files;
  }

  /** @param {Rect} rect */
  add(rect) {
    for (const file of this.#filesOf(rect)) file.push(rect);
  }

  /** @param {Rect} place @param {Rect} [but] @param {(rect: Rect) => boolean} [counts] */
  meets(place, but, counts) {
    return this.#filesOf(place).some((file) =>
      file.some((rect) => rect !== but && overlap(rect, place) > 0 && (!counts || counts(rect))),
    );
  }
}

/** From the rim of a round token to a label. @type {(token: Rect, place: Rect) => number} */
function fromRim([x, y, across, down], [left, top, width, height]) {
  const [dx, dy] = [x + across / 2 - left, y + down / 2 - top];
  return Math.hypot(Math.max(-dx, 0, dx - width), Math.max(-dy, 0, dy - height)) - across / 2;
}

/** The part of a rect in an area. With none, a side is negative. @type {(rect: Rect, area: Rect) => Rect} */
function within([x, y, width, height], [west, north, across, down]) {
  const [left, top] = [Math.max(x, west), Math.max(y, north)];
  const [right, bottom] = [Math.min(x + width, west + across), Math.min(y + height, north + down)];
  return [left, top, right - left, bottom - top];
}

/** @type {(rect: Rect, area: Rect) => boolean} */
const touches = (rect, area) => within(rect, area).every((length, n) => n < 2 || length >= 0);

/** @type {(rect: Rect, area: Rect) => Rect} */
const pushedInto = ([x, y, width, height], [west, north, across, down]) => [
  Math.max(west, Math.min(x, west + across - width)),
  Math.max(north, Math.min(y, north + down - height)),
  width,
  height,
];

/**
 * The middle of each side, and then its two ends.
 * @param {Rect} rect @param {number[]} size @param {string} sides @param {number} gap
 * @returns {Rect[]}
 */
function around([x, y, across, down], [width, height], sides, gap) {
  return [0.5, 0, 1].flatMap((share) =>
    [...sides].map((side) => {
      const left = { w: x - gap - width, e: x + across + gap }[side];
      const top = { n: y - gap - height, s: y + down + gap }[side];
      return /** @type {Rect} */ ([
        left ?? x + (across - width) * share,
        top ?? y + (down - height) * share,
        width,
        height,
      ]);
    }),
  );
}

/**
 * Earlier wishes choose first, and one with no room is left out. The same input gives the same
 * places. What lies just out of sight is labelled too, ready for a pan.
 * @template {Wish} W
 * @param {W[]} wishes
 * @param {Room} room
 * @param {(text: string, wish: W) => number[]} sizeOf In pixels.
 * @returns {(W & {text: string, place: Rect, moved: boolean})[]} One that is `moved` needs a
 *   line to its subject: it lies further off, or as near to another.
 */
export function placed(
  wishes,
  { pixel, sight, tokens, faces = [], panels = [], spared = [], landmarks = [] },
  sizeOf,
) {
  const area = bounds([sight], Math.min(sight[2], sight[3]) * 0.3);
  const inside = bounds([sight], -2 * pixel);
  const taken = new Taken([...tokens, ...panels], area, CELL * pixel);
  const shunned = new Taken(spared, area, CELL * pixel);
  const prized = new Taken(landmarks, area, CELL * pixel);
  const pieces = new Taken(faces, area, CELL * pixel);

  /** Whether another creature is about as near to it as its own. @param {Rect} place @param {W} wish */
  function isMistakable(place, { rect, bare, tied }) {
    if (!(bare || tied)) return false;
    const near = (bare ? Math.max(fromRim(rect, place), 0) : STEP * pixel) + NEARER * pixel;
    return pieces.meets(bounds([place], near), rect, (other) => fromRim(other, place) < near);
  }

  /** @param {W} wish */
  function find(wish) {
    const { texts, sides = "snew", reach = 0, deck } = wish;
    const seen = touches(wish.rect, sight);
    const rect = within(wish.rect, seen ? sight : area);
    const behind = (/** @type {Rect} */ panel) =>
      overlap(panel, rect) > rect[2] * rect[3] * 0.9 + 1e-9;
    if (!touches(wish.rect, area) || panels.some(behind)) return null;
    /** @param {string} text @param {number} step */
    const places = (text, step) =>
      around(
        rect,
        sizeOf(text, wish).map((pixels) => pixels * pixel),
        sides,
        ((rect[2] || rect[3] ? GAP : 3 * GAP) + step * STEP) * pixel,
      ).map((place) => (seen ? pushedInto(place, inside) : place));
    const steps = [...Array(reach + 1).keys()];
    const passes = landmarks.length ? [true, false] : [false];
    const tries = passes.flatMap((sparing) => steps.map((step) => ({ step, sparing })));
    for (const text of texts) {
      for (const { step, sparing } of tries) {
        const all = places(text, step);
        const free = all.filter(
          (place) =>
            (seen || !overlap(place, sight)) &&
            !taken.meets(place, deck) &&
            !(sparing && prized.meets(place, wish.rect)),
        );
        const clear = free.filter((one) => !shunned.meets(one));
        const plain = (/** @type {Rect} */ one) =>
          (wish.tied && one === all[0]) || !isMistakable(one, wish);
        const place = clear.find(plain) ?? clear[0] ?? free[0];
        if (!place) continue;
        // A number alone says too little to be worth any doubt.
        const [doubtful, number] = [!plain(place), wish.bare && /^\d+$/.test(text)];
        if (!(doubtful && number))
          return { ...wish, text, place, moved: Boolean(step || doubtful || number) };
      }
    }
    const [text] = texts;
    return wish.always ? { ...wish, text, place: places(text, 0)[0], moved: false } : null;
  }

  return wishes.flatMap((wish) => {
    if (!wish.texts.length) taken.add(wish.rect);
    const label = wish.texts.length ? find(wish) : null;
    if (label) taken.add(bounds([label.place], 2 * pixel));
    return label ? [label] : [];
  });
}
