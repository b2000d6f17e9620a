/** The set-up lives in the URL. A change asks the server what the new URL shows. */

import { api, Refused } from "../lib/http.js";

/** @import {Placed, View} from "./types.js" */
/** @typedef {Record<string, string | number | null>} Changes A null takes a parameter away. */

export const root = /** @type {HTMLElement} */ (document.getElementById("lab"));

/** @type {View} */
const first = JSON.parse(root.dataset.view ?? "");

export const lab = {
  view: first,
  step: first.setup.step,
  /** Which of the resting places is being considered. */
  place: 0,
  problem: "",
  waiting: 0,
  redraw: () => {},
};

const UNRESOLVED = { resolved: null, rolls: null, rest: null };

/** @param {Changes} parameters */
const queryOf = (parameters) =>
  Object.entries(parameters)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`)
    .join("&")
    .replace(/%3A|%2C/g, decodeURIComponent);

/** A preset stays under its name until it is changed. @returns {Changes} */
function current() {
  const { setup, parameters, resolution } = lab.view;
  const resolving = setup.resolved > 0 && resolution;
  return {
    ...(setup.preset ? { preset: setup.preset } : parameters),
    tab: setup.tab === "turns" ? null : setup.tab,
    step: lab.step || null,
    ...UNRESOLVED,
    ...(resolving && {
      resolved: setup.resolved,
      rolls: resolving.rolls.join(),
      rest: setup.rest?.join(":") ?? null,
    }),
  };
}

export const query = () => queryOf(current());

export const keepInUrl = () => history.replaceState(null, "", `?${query()}`);

let latest = Promise.resolve();

/** One at a time, so that each change builds on the last. @param {() => Changes | null} wanted */
function load(wanted) {
  lab.waiting++;
  lab.redraw();
  latest = latest.then(async () => {
    const [parameters, step] = [wanted(), lab.step];
    try {
      if (parameters) {
        lab.view = await api(`lab?${queryOf(parameters)}`);
        if (lab.step === step) lab.step = lab.view.setup.step;
        Object.assign(lab, { place: 0, problem: "" });
        keepInUrl();
      }
    } catch (error) {
      lab.problem = error instanceof Refused ? error.message : "The server does not answer.";
    }
    lab.waiting--;
    lab.redraw();
  });
  return latest;
}

/** Changes how far the reader has come. @param {(view: View) => Changes} changes */
export const proceed = (changes) =>
  load(() => ({ ...current(), step: null, ...changes(lab.view) }));

/** Changes the set-up, which voids any rolls. @param {(view: View) => Changes | null} changes */
export const change = (changes) =>
  load(() => {
    const changed = changes(lab.view);
    const { tab, step } = current();
    return changed && { ...lab.view.parameters, tab, step, ...UNRESOLVED, ...changed };
  });

/** @param {string} preset */
export const openPreset = (preset) => load(() => ({ preset, tab: current().tab }));

/** @param {number} step */
export function goTo(step) {
  if (lab.view.setup.resolved) return proceed(() => ({ ...UNRESOLVED, step }));
  lab.step = step;
  keepInUrl();
  lab.redraw();
}

export const startOver = () => proceed(() => UNRESOLVED);

/** @param {Placed[]} things */
export const listed = (things) =>
  things.map(([kind, x, y, push]) => `${kind}:${x}:${y}${push ? ":push" : ""}`).join();

/** @param {number} index @param {(placed: Placed) => Placed} edit */
export const editThing = (index, edit) =>
  change(({ setup: { things } }) => {
    const edited = listed(things.map((placed, n) => (n === index ? edit(placed) : placed)));
    return edited === listed(things) ? null : { things: edited };
  });

/** A thing's entry, shifted along the grid. @param {Placed} placed @param {number[]} by @returns {Placed} */
export function shifted([kind, right, ahead, push], [dx, dy]) {
  const [across, along] = lab.view.axes.map(([x, y]) => x * dx + y * dy);
  return [kind, right + across, ahead + along, push];
}
