/** The set-up lives in the URL. A change asks the server what the new URL shows. */

import { api, Refused } from "../lib/http.js";

/** @import {PlacedThing, LabView} from "../types.js" */
/** @typedef {Record<string, string | number | null>} Changes A null takes a parameter away. */

export const root = /** @type {HTMLElement} */ (document.getElementById("lab"));

/** @type {LabView} */
const first = JSON.parse(root.dataset.view ?? "");

export const lab = {
  view: first,
  step: first.setup.step,
  /** Which of the resting places is being tried. */
  place: first.setup.place - 1,
  problem: first.notice ?? "",
  /** The parameter whose field the problem is about. */
  culprit: "",
  waiting: 0,
  redraw: () => {},
};

const UNRESOLVED = { resolved: null, rolls: null, place: null, rest: null };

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
      place: lab.place ? lab.place + 1 : null,
      rest: setup.rest?.join(":") ?? null,
    }),
  };
}

export const query = () => queryOf(current());

export const keepInUrl = () => history.replaceState(null, "", `?${query()}`);

let latest = Promise.resolve();

/** Resolves once every change so far has its answer. */
export const settled = () => latest;

/**
 * One at a time, so that each change builds on the last.
 * @param {() => Changes | null} wanted
 * @param {{edited?: string, keepOld?: boolean}} [options] `keepOld` lets Back restore the old set-up.
 */
function load(wanted, { edited, keepOld } = {}) {
  lab.waiting++;
  lab.redraw();
  latest = latest.then(async () => {
    const [parameters, step, old] = [wanted(), lab.step, query()];
    try {
      if (parameters) {
        lab.view = await api(`lab?${queryOf({ ...parameters, edited: edited ?? null })}`);
        if (lab.step === step) lab.step = lab.view.setup.step;
        Object.assign(lab, { place: lab.view.setup.place - 1, problem: "", culprit: "" });
        if (keepOld && query() !== old) history.pushState(null, "");
        keepInUrl();
      }
    } catch (error) {
      lab.problem = error instanceof Refused ? error.message : "The server does not answer.";
      lab.culprit = edited ?? "";
    }
    lab.waiting--;
    lab.redraw();
  });
  return latest;
}

addEventListener("popstate", () => {
  const parameters = Object.fromEntries(new URLSearchParams(location.search));
  load(() => parameters);
});

export function dismiss() {
  Object.assign(lab, { problem: "", culprit: "" });
  lab.redraw();
}

/** Changes how far the reader has come. @param {(view: LabView) => Changes} changes */
const proceed = (changes) =>
  load(() => ({ ...current(), step: null, place: null, ...changes(lab.view) }));

let resolving = false;

/** A second tap was meant for the same picture, so it is dropped. @param {(view: LabView) => Changes} changes */
export async function resolve(changes) {
  if (resolving) return;
  resolving = true;
  await proceed(changes);
  resolving = false;
}

/**
 * Changes the set-up, which voids any rolls.
 * @param {(view: LabView) => Changes | null} changes @param {Parameters<typeof load>[1]} [options]
 */
export const change = (changes, options) =>
  load(() => {
    const changed = changes(lab.view);
    const { tab, step } = current();
    return changed && { ...lab.view.parameters, tab, step, ...UNRESOLVED, ...changed };
  }, options);

/** @param {string} preset */
export const openPreset = (preset) =>
  load(() => ({ preset, tab: current().tab }), { keepOld: true });

/** @param {string} tab */
export const openTab = (tab) => proceed(() => ({ ...UNRESOLVED, tab }));

/** @param {number} step */
export function goTo(step) {
  if (lab.view.setup.resolved) return proceed(() => ({ ...UNRESOLVED, step }));
  lab.step = step;
  keepInUrl();
  dismiss();
}

/** @param {number} place */
export function tryPlace(place) {
  lab.place = place;
  keepInUrl();
  dismiss();
}

export const startOver = () => proceed(() => UNRESOLVED);

/** @param {PlacedThing[]} things */
export const listed = (things) =>
  things.map(([kind, x, y, push]) => `${kind}:${x}:${y}${push ? ":push" : ""}`).join();

/** @param {number} index @param {(placed: PlacedThing) => PlacedThing} edit */
export const editThing = (index, edit) =>
  change(({ setup: { things } }) => {
    const edited = listed(things.map((placed, n) => (n === index ? edit(placed) : placed)));
    return edited === listed(things) ? null : { things: edited };
  });

/** A thing's entry, shifted along the grid. @param {PlacedThing} placed @param {number[]} by @returns {PlacedThing} */
export function shifted([kind, right, ahead, push], [dx, dy]) {
  const [across, along] = lab.view.axes.map(([x, y]) => x * dx + y * dy);
  return [kind, right + across, ahead + along, push];
}
