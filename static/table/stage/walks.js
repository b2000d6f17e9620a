/** The taps and keys of a creature's turn. */

import { covers } from "../../board/geometry.js";
import { isPhone } from "../../lib/screen-size.js";
import { begun, end, select } from "../state/interaction.js";
import { aimAt, aimWalk, walker } from "../state/on-foot.js";
import { isMine, isReferee, myPrompt, store, update } from "../state/store.js";

/** Says whether the tap was for the walker. @param {import("../../board/gestures.js").Touch} touch
 * @param {import("../../types.js").Thing | undefined} thing */
export function tapOnFoot({ square }, thing) {
  const moving = walker();
  if (!moving || thing === moving) {
    end("walking");
    return false;
  }
  const onOwnDeck = thing?.hull && thing.id === moving.aboard && covers(thing.hull, square);
  if (!thing || thing.hazard || onOwnDeck || thing.state === "destroyed") {
    aimWalk(moving.id, square, thing?.id);
  } else if (myPrompt()?.walkers?.includes(thing.id) && isMine(thing)) {
    end();
    update({ walker: thing.id });
  } else {
    // While her rivals play themselves, she is playing and not editing. On a phone the card would
    // cover the offers, which have a button for it.
    if (isReferee() && !store.view.self_play && !isPhone()) select(thing.id);
    aimAt({ id: moving.id, target: thing.id });
  }
  return true;
}

/** @type {import("./meanings.js").KeyMeaning} */
export function walkKey({ arrow }) {
  const [moving, walk] = [walker(), begun("walking")];
  if (!(arrow && moving)) return;
  const [x, y] = walk?.id === moving.id ? walk.to : moving.rect;
  return () => aimWalk(moving.id, [x + arrow[0], y + arrow[1]]);
}
