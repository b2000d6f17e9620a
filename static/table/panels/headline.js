/** The one line of the log that a phone has room for. */

import { useRef } from "../../vendor/preact.js";
import { isGm, store } from "../state/store.js";

/** @import {Line} from "../../types.js" */

/** A player's own, or for the GM those of the heroes. @param {string} id */
function isOurs(id) {
  const { things, seat } = store.view;
  return things[id] && (seat ? things[id].seat === seat : !things[id].npc);
}

/** Whether a tactic rolls for her, at the reins or on foot. @param {string} id */
function playsItself(id) {
  const { things } = store.view;
  const deck = things[things[id].aboard ?? ""];
  return Boolean(things[id].tactic || (deck?.driver === id && deck.tactic));
}

/** @param {string} id */
const hasFinished = (id) =>
  (store.view.things[id]?.laps ?? 0) >= (store.view.setting.race?.laps ?? 1);

/** The worst harm to her own people, a fire, a prize or a finish, the worst harm to their vehicles, and then
 * a failure of theirs. A fallen foe's check comes last. @param {Line} line */
function weight({ harm, tone, rule, about = [], befell = [] }) {
  if (rule?.endsWith("prize") || (rule?.endsWith("fire") && tone === "bad")) return 1e5;
  if (rule === "race" && hasFinished(about[0])) return 1e5;
  if (rule === "dying" && !about.some(isOurs)) return -1;
  if (!(harm && befell.some(isOurs)))
    return Number(tone === "bad" && isOurs(about[0]) === true && !playsItself(about[0]));
  const bodily = befell.some((id) => isOurs(id) && store.view.things[id].type === "creature");
  return (bodily ? 1e6 : 1) + harm;
}

/** Of the latest deed. A GM has no recap, so hers is of all that the tactics have played since
 * she last did anything. @param {Line[]} lines */
export function useHeadline(lines) {
  const { view, unconfirmed, replay } = store;
  const acted = useRef(view.revision);
  if (unconfirmed) acted.current = view.revision;
  const told = lines.filter(({ tone, undone }) => tone !== "round" && !undone);
  const latest = told.at(-1);
  if (!latest || replay) return latest?.text;
  const sinceHers = isGm() && view.self_play && !(view.seats.length || view.result);
  return told
    .filter(
      ({ revision = 0 }) => revision === latest.revision || (sinceHers && revision > acted.current),
    )
    .reduceRight((best, line) => (weight(line) > weight(best) ? line : best), latest).text;
}
