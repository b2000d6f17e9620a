/** The path that is being drawn. The server works out every version of it. */

import { covers } from "../board/geometry.js";
import { ask, send, socket } from "./connection.js";
import { isAnswering, myPrompt, store, toast, update } from "./store.js";

/** @import {Plan} from "../types.js" */

/** Quick taps wait their turn, so that each builds on the plan before it. @type {Promise<unknown>} */
let queue = Promise.resolve();
let drawnHere = false;
/** Someone else's latest, which may have come while the roll was still playing out here.
 * @type {(Plan & {revision: number}) | null} */
let heard = null;

/** @param {Plan} plan */
const courseOf = ({ steps, bull_rush, sequence }) => ({ steps, bull_rush, sequence });

/** @param {(plan: Plan) => object | null} change Gives what to ask for, or null for nothing. */
export function revise(change) {
  update({ revising: store.revising + 1 });
  queue = queue
    .then(async () => {
      const { plan, view } = store;
      const wish = plan && myPrompt()?.kind === "path" && change(plan);
      if (!wish) return;
      const reply = await ask("plan", { ...courseOf(plan), ...wish });
      if (store.view.prompt?.key !== view.prompt?.key) return;
      drawnHere = true;
      if (reply.ok) update({ plan: reply.plan });
      else toast(reply.message ?? "");
    })
    .catch(reportError)
    .finally(() => update({ revising: store.revising - 1 }));
}

/** @param {string} step */
export const steer = (step) =>
  revise(({ steps, next }) =>
    next.some((legal) => legal.step === step) ? { steps: [...steps, step] } : null,
  );

export const stepBack = () => revise(({ steps }) => ({ steps: steps.slice(0, -1) }));

/** One of the next squares is a step; any other is a destination. @param {number[]} square */
export const headFor = (square) =>
  revise(({ steps, next }) => {
    const near = next.find(({ rect }) => rect && covers(rect, square));
    return near ? { steps: [...steps, near.step] } : { to: square };
  });

export function go() {
  queue = queue.then(async () => {
    if (store.plan && myPrompt()?.kind === "path" && !isAnswering()) {
      await send("answer", { value: courseOf(store.plan) });
    }
  });
}

/** After the prompt changes. @param {boolean} sameQuestion */
export function keepPlan(sameQuestion) {
  const { prompt } = store.view;
  const kept = sameQuestion && drawnHere && store.plan && courseOf(store.plan);
  drawnHere = false;
  const drawn = heard?.revision === store.view.revision ? heard : prompt?.plan;
  update({ plan: (prompt?.kind === "path" && drawn) || null });
  // The board changed under the plan, so as much of it as can be is drawn again.
  if (kept) revise(() => kept);
}

export function watchPlans() {
  socket.on("plan", (plan) => {
    heard = plan;
    if (plan.revision !== store.view?.revision || !store.plan) return;
    drawnHere = false;
    update({ plan });
  });
  socket.on("here", (arrival) => arrival.new && drawnHere && revise(() => ({})));
}
