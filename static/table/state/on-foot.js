/** A creature's turn: where she means to walk, and what she has in her sights. */

import { styled } from "../../lib/lazy.js";
import { loadCatalogue } from "./catalogue.js";
import { ask, send } from "./connection.js";
import { isMine, myPrompt, store, toast, update } from "./store.js";

/** @import {Sent} from "../../types.js" */

/** The creature that a tap on the board would act for. */
export function walker() {
  const prompt = myPrompt();
  if (prompt?.kind !== "walk") return null;
  const own = prompt.walkers.map((id) => store.view.things[id]).filter(isMine);
  const fresh = own.find(({ id }) => !prompt.walked.includes(id));
  return own.find(({ id }) => id === store.walker) ?? fresh ?? own[0] ?? null;
}

/** @param {string} id @param {number[]} to */
export async function aimWalk(id, to) {
  const walk = { id, to };
  update({ walk, target: null });
  const reply = await ask("measure", { id, x: to[0], y: to[1] });
  if (store.walk !== walk) return;
  update({ walk: reply.ok ? { ...walk, measure: reply } : null });
  if (!reply.ok) toast(reply.message);
}

/** Says whether the creature is now where it was aimed. */
export async function takeWalk() {
  const { walk } = store;
  if (!walk) return true;
  update({ walker: walk.id });
  const { ok } = await send("walk", { id: walk.id, x: walk.to[0], y: walk.to[1] });
  update({ walk: null });
  return ok;
}

/** A dragged token walks at once, but a leap waits to be asked for.
 * @param {string} id @param {number[]} to */
export async function dropAt(id, to) {
  await aimWalk(id, to);
  const { measure } = store.walk ?? {};
  const risky = measure?.leap?.against || measure?.leap?.fall;
  if (measure && !risky) await takeWalk();
  else if (measure && !walker()) confirmLeap();
}

/** Out of combat she can leap on anyone's turn, when the dock is not hers. */
async function confirmLeap() {
  const { LeapQuestion } = await styled(import("../dock/offers.js"));
  update({ dialog: LeapQuestion });
}

/** With nothing to do to it, its card opens. @param {Sent.Sizing} sizing */
export async function aimAt(sizing) {
  const same = store.target?.sizing.target === sizing.target;
  const target = { sizing, offers: same ? store.target?.offers : undefined };
  update({ target, walk: null, walker: sizing.id });
  const reply = await ask("target", sizing);
  if (store.target !== target) return reply;
  if (reply.ok && reply.attacks.length + reply.others.length)
    update({ target: { sizing, offers: reply } });
  else update({ target: null, selected: sizing.target });
  return reply;
}

/** @param {string} [id] Whose action it is. With none, it is the GM's hand. */
export async function pickHazard(id) {
  const [{ hazardDialog }] = await Promise.all([
    styled(import("../dock/hazards.js")),
    loadCatalogue(),
  ]);
  update({ dialog: hazardDialog(id) });
}
