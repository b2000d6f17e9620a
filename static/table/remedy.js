import { html } from "../vendor/preact.js";
import { send } from "./connection.js";
import { isGm } from "./store.js";

/** @import {Thing} from "../types.js" */

/** What the GM most likely wants when the vehicle cannot be driven. @param {{vehicle: Thing}} props */
export function Remedy({ vehicle: { id, conditions, team, pullers } }) {
  if (!isGm()) return null;
  /** @param {string[]} list */
  const upright = (list) => list.filter((condition) => condition !== "prone");
  /** @param {string} label @param {object} fields */
  const button = (label, fields) =>
    html`<button class="primary" onClick=${() => send("edit", { id, fields })}>${label}</button>`;
  if (conditions.includes("prone")) return button("Right it", { conditions: upright(conditions) });
  const fallen = (/** @type {Thing} */ puller) => puller.conditions.includes("prone");
  if (pullers.length === 0 || !team.some(fallen)) return null;
  const raised = team.map((/** @type {Thing} */ own) => ({
    ...own,
    conditions: upright(own.conditions),
  }));
  return button("Get the team up", { team: raised });
}
