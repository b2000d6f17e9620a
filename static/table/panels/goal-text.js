/** The goal, in the GM's words or else in plain ones. */

import { counted } from "../../lib/words.js";

/** @param {Pick<import("../../types.js").View, "setting" | "things" | "circuit">} view */
export function goalText({ setting: { goal, objective, race }, things, circuit }) {
  if (goal || !(objective || race)) return goal;
  const names = (objective?.pieces ?? []).flatMap((id) => things[id]?.name ?? []).join(", ");
  const prizes = objective?.pieces?.every((id) => things[id]?.berth);
  const task = {
    race:
      race && race.laps > 1
        ? `Be the first to drive ${race.laps} laps${circuit?.inside ? ` round the ${circuit.around}` : ""}`
        : "Be the first over the finish line",
    reach: `Get ${names ? `${names} ` : ""}to the goal${objective?.stop ? " and stop there" : ""}`,
    stop: names && `${prizes ? "Take" : "Stop"} ${names}`,
  }[objective?.kind ?? "race"];
  const limit = objective?.rounds ? `, within ${counted(objective.rounds, "round")}` : "";
  return task && `${objective?.side ? `${objective.side}: ` : ""}${task}${limit}.`;
}
