/** What a tap, a drag and a key mean in each kind of interaction. */

import { overlap } from "../../board/geometry.js";
import { isDown } from "../../board/scenery.js";
import { styled } from "../../lib/lazy.js";
import { begin, begun, end, interaction, select } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { point } from "../state/presence.js";
import { isReferee, store } from "../state/store.js";
import {
  cardKey,
  isDieKey,
  isSteeringKey,
  pickPlace,
  restKey,
  rollKey,
  steeringKey,
  steerTo,
} from "./answers.js";
import { dragBlock, dragThing } from "./drags.js";
import { tapFromTheReins, tapOnFoot, walkKey } from "./walks.js";

/** @import {Drag, Touch} from "../../board/gestures.js" */
/** @import {Thing} from "../../types.js" */
/** @import {Interaction} from "../state/interaction.js" */

/**
 * @typedef {{key: string, shift: boolean, arrow?: number[], onControl?: boolean}} Stroke
 *   A key, in lower case. A plain `arrow` gives its direction. `onControl` says that she has tabbed
 *   to a button, which Enter is then meant for.
 * @typedef {(stroke: Stroke) => (() => unknown) | false | null | undefined} KeyMeaning
 *   Gives what the key does, if anything.
 *
 * @typedef {object} Meaning Whatever is left out does nothing.
 * @property {(touch: Touch, thing: Thing | undefined) => unknown} [tap]
 * @property {(touch: Touch) => Drag | null} [grab] With no drag, the board pans.
 * @property {(touch: Touch | null) => void} [hover]
 * @property {KeyMeaning[]} [keys] The first that has a use for the key gets it.
 * @property {(key: string) => boolean} [typedAhead] The keys that count if she typed them early.
 */

/** Each tap opens the next card down, of the fallen who lie under her. @param {Thing} top */
function nextOfPile(top) {
  const under = Object.values(store.view.things).filter(
    (one) => one !== top && isDown(one) && top.type === "creature" && overlap(one.rect, top.rect),
  );
  const pile = [top, ...under.filter(({ type }) => type === "creature")].map(({ id }) => id);
  return pile[pile.indexOf(store.selected ?? "") + 1] ?? null;
}

/** @type {Required<Pick<Meaning, "tap" | "grab">>} */
export const LOOKING = {
  tap: (_, thing) => select(thing && nextOfPile(thing)),
  grab: (touch) => dragThing(touch),
};

/** @type {KeyMeaning} */
let gmsKeys = () => null;
/** @type {KeyMeaning} */
const editKeyInPlay = (stroke) => gmsKeys(stroke);

/** @type {Meaning} */
const AT_THE_CARDS = { ...LOOKING, tap: tapAsDriver, keys: [cardKey, editKeyInPlay] };

/** @param {Touch} touch @param {Thing | undefined} thing */
async function tapAsDriver(touch, thing) {
  if (await tapFromTheReins(thing)) return;
  end("targeting");
  LOOKING.tap(touch, thing);
}

/** @type {Meaning} */
const ON_FOOT = {
  ...LOOKING,
  tap: (touch, thing) => tapOnFoot(touch, thing) || LOOKING.tap(touch, thing),
  keys: [walkKey, editKeyInPlay],
};

/** @type {Record<Interaction["kind"], Meaning>} */
const MEANINGS = {
  watching: {},
  idle: { ...LOOKING, keys: [editKeyInPlay] },
  preparing: {
    tap: LOOKING.tap,
    grab: (touch) => (isReferee() ? dragThing(touch, true) : null),
    keys: [editKeyInPlay],
  },
  answered: { tap: LOOKING.tap },

  driving: AT_THE_CARDS,
  previewing: AT_THE_CARDS,
  rolling: { ...LOOKING, keys: [rollKey], typedAhead: isDieKey },
  steering: {
    ...LOOKING,
    tap: (touch, thing) => (thing?.aboard ? LOOKING.tap(touch, thing) : steerTo(touch)),
    keys: [steeringKey],
    typedAhead: isSteeringKey,
  },
  choosing: LOOKING,
  resting: { ...LOOKING, tap: pickPlace, keys: [restKey] },

  standing: ON_FOOT,
  walking: ON_FOOT,
  targeting: {
    ...ON_FOOT,
    tap: (touch, thing) => (walker() ? ON_FOOT : AT_THE_CARDS).tap?.(touch, thing),
  },
  casting: {
    tap: ({ at }, thing) =>
      import("../powers/aiming.js").then(({ aimAtPoint }) => aimAtPoint(at, thing)),
  },
  aiming: {
    tap: (_, thing) =>
      thing && styled(import("../dock/banks.js")).then(({ layOn }) => layOn(thing.id)),
  },

  /** The GM's part of the page fills it in. */
  editing: {},
  marking: {
    tap: ({ square }) => begun("marking")?.mark(square, square),
    grab: (touch) => dragBlock(touch, (from, to) => begun("marking")?.mark(from, to)),
  },
  measuring: {
    tap({ square: [x, y] }, thing) {
      const { from, to } = begun("measuring") ?? {};
      const here = { x, y, id: thing?.id };
      begin({ kind: "measuring", ...(from && !to ? { from, to: here } : { from: here }) });
    },
  },
  pointing: {
    tap({ at }) {
      point(at);
      end();
    },
  },
};

/** Players never load how the board is edited. @param {Meaning} editing @param {KeyMeaning} inPlay */
export function allowEditing(editing, inPlay) {
  MEANINGS.editing = editing;
  gmsKeys = inPlay;
}

export const meaning = () => MEANINGS[interaction().kind];
