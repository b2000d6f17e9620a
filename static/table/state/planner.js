/** The path that is being drawn. The server works out every version of it. */

import { covers } from "../../board/geometry.js";
import { ask, OVERDUE, send } from "./connection.js";
import { isAnswering, myPrompt, questionOf, store, toast, update } from "./store.js";

/** @import {Plan, Sent, Step} from "../../types.js" */

/** @typedef {(plan: Plan) => Sent.Sketch | null | Promise<Sent.Sketch | null>} Change */

const TOO_LATE = "The move was played meanwhile, so your change was dropped.";

/** Quick taps wait their turn, so that each builds on the plan before it. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** How many changes have been refused. */
let refusals = 0;
/** How often someone else has redrawn the path before a change of hers arrived. */
let overtaken = 0;

/** @param {Plan} plan */
const courseOf = ({ steps, bull_rush, sequence }) => ({ steps, bull_rush, sequence });

/** @param {string} question */
const stillOpen = (question) => question === questionOf(store.view) && !store.barred;

/**
 * A change is asked for until the server answers. It is dropped, with those that build on it, only
 * if the path has been redrawn or played meanwhile.
 * @param {Change} change Gives what to ask for, or null for nothing.
 */
function redraw(change) {
  const [question, before] = [questionOf(store.view), overtaken];
  const key = store.view.prompt?.key ?? "";
  update({ revising: store.revising + 1 });
  queue = queue
    .then(async () => {
      const { plan } = store;
      const wish = plan && stillOpen(question) && overtaken === before && (await change(plan));
      if (!wish) return;
      let reply;
      do
        reply = await ask("plan", { ...courseOf(plan), ...wish, over: { ...courseOf(plan), key } });
      while ((reply.code === "offline" || reply.code === "stale") && stillOpen(question));
      if (!stillOpen(question)) return reply.ok || toast(TOO_LATE);
      // Everyone is sent it too, so it has usually been drawn already.
      if (reply.ok && JSON.stringify(reply.plan) === JSON.stringify(store.plan)) return;
      if (reply.ok) return update({ plan: reply.plan });
      refusals++;
      if (reply.code === "redrawn") overtaken++;
      toast(reply.message);
    })
    .catch(console.error)
    .finally(() => update({ revising: store.revising - 1 }));
}

const mayDraw = () => myPrompt()?.kind === "path" && !isAnswering();

/** @param {Change} change */
export const revise = (change) => mayDraw() && redraw(change);

/** The way that a careful driver would go, for her to change or to play. */
export const drawHint = () =>
  revise(async () => {
    const reply = await ask("advice");
    if (reply.ok) return reply.course ?? null;
    refusals++;
    toast(reply.message);
    return null;
  });

/** @param {Step} step */
export const steer = (step) =>
  revise(({ steps, next }) =>
    next.some((legal) => legal.step === step) ? { steps: [...steps, step] } : null,
  );

export const stepBack = () => revise(({ steps }) => ({ steps: steps.slice(0, -1) }));

/** One of the next squares is a step; any other is a destination. @param {number[]} square */
export const headFor = (square) =>
  revise(({ steps, next }) => {
    const near = next.find(({ rect }) => rect && covers(rect, square));
    return near ? { steps: [...steps, near.step] } : { to: [square[0], square[1]] };
  });

/** Plays the ghost, once it has taken every change that she made before. */
export function go() {
  if (!mayDraw()) return;
  const [question, before] = [questionOf(store.view), refusals];
  const timer = setTimeout(() => update({ goHeld: true }), OVERDUE);
  queue = queue.then(async () => {
    clearTimeout(timer);
    update({ goHeld: false });
    if (!store.plan || !stillOpen(question) || !mayDraw()) return;
    if (refusals === before) await send("answer", { value: courseOf(store.plan) });
    else toast(`${store.toast ?? ""} Nothing was played. Look at the path, and press Go again.`);
  });
}
