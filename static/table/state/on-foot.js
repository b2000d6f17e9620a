/** A creature's turn: where she means to walk, and what she has in her sights. */

import { styled } from "../../lib/lazy.js";
import { loadCatalogue } from "./catalogue.js";
import { ask, send } from "./connection.js";
import { begin, begun, end, select } from "./interaction.js";
import { isMine, isReferee, myPrompt, store, toast, update } from "./store.js";

/** @import {Sent} from "../../types.js" */

/** The creature that a tap on the board would act for. */
export function walker() {
  const prompt = myPrompt();
  if (prompt?.kind !== "walk") return null;
  const own = prompt.walkers.map((id) => store.view.things[id]).filter(isMine);
  const byHand = own.filter(({ id }) => !prompt.by_tactic.includes(id));
  const fresh = byHand.find(({ id }) => !prompt.walked.includes(id));
  return own.find(({ id }) => id === store.walker) ?? fresh ?? byHand[0] ?? null;
}

/** @param {string} id @param {number[]} to @param {string} [onto] What she has tapped there.
 * @param {number} [altitude] The height that a flyer has picked. */
export async function aimWalk(id, to, onto, altitude = begun("walking")?.altitude) {
  const walk = { kind: /** @type {const} */ ("walking"), id, to, onto, altitude };
  begin(walk);
  const reply = await ask("measure", { id, x: to[0], y: to[1], altitude });
  if (begun("walking") !== walk) return;
  if (reply.ok) return begin({ ...walk, measure: reply });
  end();
  toast(reply.message);
  if (onto && isReferee()) select(onto);
}

/** Says whether the creature is now where it was aimed. */
export async function takeWalk() {
  const walk = begun("walking");
  if (!walk) return true;
  update({ walker: walk.id });
  const { id, to, altitude } = walk;
  const { ok } = await send("walk", { id, x: to[0], y: to[1], altitude });
  end("walking");
  return ok;
}

/** A dragged token walks at once. A leap waits to be asked for, as does a walk that provokes, and
 * more than a turn allows.
 * @param {string} id @param {number[]} to */
export async function dropAt(id, to) {
  await aimWalk(id, to);
  const { measure } = begun("walking") ?? {};
  const { leap, objection, provokes } = measure ?? {};
  const risky = leap?.against || leap?.fall || objection || (provokes?.length && walker());
  if (measure && !risky) await takeWalk();
  else if (measure && !walker()) confirmLeap();
}

/** Out of combat she can leap on anyone's turn, when the dock is not hers. */
async function confirmLeap() {
  const { LeapQuestion } = await styled(import("../dock/offers.js"));
  update({ dialog: LeapQuestion });
}

/** The weapon that each creature was last given. @type {Map<string, number>} */
const liked = new Map();

/** With nothing to do to it, its card opens. @param {Sent.Sizing} sizing */
export async function aimAt(sizing) {
  const before = begun("targeting");
  const offers = before?.sizing.target === sizing.target ? before.offers : undefined;
  const target = { kind: /** @type {const} */ ("targeting"), sizing, offers };
  begin(target);
  update({ walker: sizing.id });
  if (typeof sizing.attack === "number") liked.set(sizing.id, sizing.attack);
  const reply = await ask("target", { ...sizing, likes: liked.get(sizing.id) });
  if (begun("targeting") !== target) return reply;
  if (reply.ok && reply.attacks.length + reply.others.length) begin({ ...target, offers: reply });
  else {
    end();
    select(sizing.target);
  }
  return reply;
}

/** All her powers, to use or to change. @param {string} id */
export async function openPowers(id) {
  const [{ powersDialog }] = await Promise.all([
    styled(import("../powers/dialog.js")),
    loadCatalogue(),
  ]);
  update({ dialog: powersDialog(id) });
}
