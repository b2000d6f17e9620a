/** Casting is three taps: the power, where, and again. */

import { unless } from "../dock/anyway.js";
import { ask, sendOffered } from "../state/connection.js";
import { begin, begun, end } from "../state/interaction.js";
import { store, toast, update } from "../state/store.js";

/** @import {Power, Sent, Thing} from "../../types.js" */

/** A tap this near the last one, in squares, means the same place. */
const NEAR = 0.9;

export function powerInHand() {
  const { id = "", power = -1 } = begun("casting")?.pointing ?? {};
  return store.view.things[id]?.powers?.[power];
}

/** What she sees of the last place stays until the new one is known. @param {Sent.Pointing} pointing */
export async function aimPower(pointing) {
  const before = begun("casting");
  const aimed = before?.pointing.power === pointing.power ? before.aimed : undefined;
  const casting = { kind: /** @type {const} */ ("casting"), pointing, aimed, asking: true };
  update({ walker: pointing.id, dialog: null, selected: null });
  begin(casting);
  const reply = await ask("cast", pointing);
  if (begun("casting") !== casting) return;
  if (reply.ok) return begin({ ...casting, aimed: reply, asking: false });
  end();
  toast(reply.message);
}

export function cast(offer = begun("casting")?.aimed?.offer) {
  if (!offer || offer.why_not || begun("casting")?.asking) return;
  unless(offer.objection, () => sendOffered(offer.command).then(() => end("casting")));
}

/** The first tap proposes a whole group. From a second on, the targets are those that she has tapped.
 * @param {number[]} at @param {Thing} [tapped] @param {boolean} [mayCast] */
export function aimAtPoint(at, tapped, mayCast = true) {
  const [casting, power] = [begun("casting"), powerInHand()];
  if (!(casting && power)) return;
  const { id, power: number, point, thing: last, turned } = casting.pointing;
  const thing = tapped?.hazard || tapped?.type === "wall" ? undefined : tapped?.id;
  const next = { id, power: number, point: /** @type {[number, number]} */ (at), thing, turned };
  if (power.shape !== "targets") {
    const again = point && Math.hypot(at[0] - point[0], at[1] - point[1]) < NEAR;
    return again && mayCast ? cast() : aimPower(next);
  }
  if (!thing) return;
  if (thing === last && !casting.pointing.targets && mayCast) return cast();
  const command = casting.aimed?.offer?.command;
  const proposed = (command?.type === "cast" && command.targets) || [];
  const picked = [...new Set(casting.pointing.targets ?? proposed.slice(0, 1))];
  if (power.targets === 1 || !picked.length || casting.aimed?.offer?.why_not) return aimPower(next);
  const others = picked.filter((one) => one !== thing);
  if (others.length < picked.length) return aimPower({ ...next, thing: null, targets: others });
  return aimPower({ ...next, targets: [...others, thing].slice(-power.targets) });
}

/** The ids of those whom she has picked, or who are proposed. */
export function meant() {
  const { pointing, aimed } = begun("casting") ?? {};
  const command = aimed?.offer?.command;
  const targets = pointing?.targets ?? (command?.type === "cast" && command.targets);
  return targets && targets.length > 0
    ? [...new Set(targets)]
    : pointing?.thing
      ? [pointing.thing]
      : [];
}

/** @param {Thing} thing */
const middleOf = ({ rect }) => [0, 1].map((n) => rect[n] + rect[n + 2] / 2);

/** With no point, the server finds the place that catches her best.
 * @param {Power} power @param {Thing} thing */
export const toward = ({ shape }, thing) => ({
  thing: thing.id,
  ...(!["burst", "cone"].includes(shape) && {
    point: /** @type {[number, number]} */ (middleOf(thing)),
  }),
});

/** A button picks or unpicks that one alone, and never casts. @param {Thing} thing */
export function aimAtThing(thing) {
  const [pointing, held] = [begun("casting")?.pointing, powerInHand()];
  if (!(pointing && held)) return;
  const { id, power, turned } = pointing;
  const targets = meant().filter((one) => one !== thing.id);
  if (targets.length < meant().length)
    return aimPower({ id, power, turned, ...(targets.length > 0 && { targets }) });
  if (held.shape === "targets" && held.targets > 1)
    return aimPower({ id, power, targets: [...targets, thing.id].slice(-held.targets) });
  const aim = toward(held, thing);
  return aim.point ? aimAtPoint(aim.point, thing, false) : aimPower({ id, power, ...aim });
}

/** As many of her side as it can take, which a tap on her own token also proposes. */
export function aimAtAll() {
  const { id, power } = begun("casting")?.pointing ?? {};
  if (id === undefined || power === undefined) return;
  const point = /** @type {[number, number]} */ (middleOf(store.view.things[id]));
  aimPower({ id, power, point, thing: id });
}
