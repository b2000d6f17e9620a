/** The GM's own vehicles, creatures and objects, which the server keeps from table to table. */

import { moveIn, ownHome } from "../../lib/home.js";
import { api } from "../../lib/http.js";
import { refusal } from "../../lib/refusals.js";
import { homeKey } from "../../lib/remembered.js";
import { ask } from "../state/connection.js";
import { store, toast, update } from "../state/store.js";
import { problemOf } from "./files/problems.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {Sent, Shelved, Thing} from "../../types.js" */

/** @type {Shelved[]} */
let kits = [];

export const shelf = () => kits;

/** Another browser of hers may have changed it. */
export async function loadShelf() {
  try {
    await moveIn();
    if (homeKey()) kits = (await api("home/shelf", { key: homeKey() })).shelf;
  } catch (error) {
    toast(`Your shelf did not load. ${problemOf(error)}`);
  }
  update({});
}

/**
 * A vehicle that stands on the board is kept with everyone aboard.
 * @param {Thing} thing
 * @param {boolean} [asIs] With its wounds.
 * @returns {Promise<Reply<Shelved>>} It is numbered, if another design has its name.
 */
export async function keep(thing, asIs = false) {
  const { things } = store.view;
  const placed = things[thing.id] === thing;
  const manned = placed && thing.type === "vehicle";
  const riders = manned ? Object.values(things).filter((one) => one.aboard === thing.id) : [];
  // A view leaves out portraits and pasted texts.
  const whole = placed && (await ask("whole", { ids: [thing, ...riders].map(({ id }) => id) }));
  if (whole && !whole.ok) return whole;
  const [figures, ...aboard] = whole ? whole.things : [thing];
  try {
    const body = { figures, aboard: manned ? aboard : null, as_is: asIs };
    const kit = await api("home/shelf", { method: "POST", key: await ownHome(), body });
    kits = [kit, ...kits.filter(({ id }) => id !== kit.id)];
    update({});
    return { ok: true, ...kit };
  } catch (error) {
    return refusal(problemOf(error));
  }
}

/** The fields of the `add` command that places it. @param {Shelved} kit @returns {Partial<Sent.Add>} */
export const placing = ({ thing, aboard }) => ({ figures: thing, aboard, as_is: true });
