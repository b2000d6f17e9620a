/** The taps and keys of a creature's turn. */

import { covers } from "../../board/geometry.js";
import { isPhone } from "../../lib/screen-size.js";
import { ask } from "../state/connection.js";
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
    const { lashed_to = [], hooked = [] } = store.view.things[moving.aboard ?? ""] ?? {};
    const grappled = [...lashed_to, ...hooked].includes(thing.id);
    if (grappled && thing.hull && covers(thing.hull, square))
      crossOver(moving.id, square, thing.id);
    else sizeUp(moving.id, thing.id);
  }
  return true;
}

/** @param {string} id @param {string} target */
function sizeUp(id, target) {
  // While her rivals play themselves, she is playing and not editing. On a phone the card would
  // cover the offers, which have a button for it.
  if (isReferee() && !store.view.self_play && !isPhone()) select(target);
  aimAt({ id, target });
}

/** A driver can attack before her vehicle's move. Says whether she could go for what she tapped.
 * @param {import("../../types.js").Thing | undefined} thing */
export async function tapFromTheReins(thing) {
  const { things, help } = store.view;
  const prompt = myPrompt();
  const driver = things[things[prompt?.kind === "action" ? prompt.subject : ""]?.driver ?? ""];
  const stranger = thing?.type === "creature" && thing.side && thing.side !== driver?.side;
  if (!(driver && stranger) || help === "proposes") return false;
  const reply = await ask("target", { id: driver.id, target: thing.id });
  if (!reply.ok || myPrompt()?.key !== prompt?.key) return false;
  const able = reply.approach || reply.attacks.some(({ why_not }) => !why_not);
  if (able && !reply.friendly) sizeUp(driver.id, thing.id);
  return Boolean(able) && !reply.friendly;
}

/** A square of the other deck is a place to walk to, if her turn takes her there.
 * @param {string} id @param {number[]} square @param {string} ship */
async function crossOver(id, square, ship) {
  await aimWalk(id, square, ship);
  const { to, measure } = begun("walking") ?? {};
  if (to === square && (measure?.objection || measure?.leap?.why_not)) sizeUp(id, ship);
}

/** @type {import("./meanings.js").KeyMeaning} */
export function walkKey({ arrow }) {
  const [moving, walk] = [walker(), begun("walking")];
  if (!(arrow && moving)) return;
  const [x, y] = walk?.id === moving.id ? walk.to : moving.rect;
  return () => aimWalk(moving.id, [x + arrow[0], y + arrow[1]]);
}
