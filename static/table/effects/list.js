/** The effects on a card, with the rounds left. */
import { IconButton } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { counted } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { isGm, isMine, isReferee } from "../state/store.js";
import { effectLine, longTime } from "./words.js";

/** @import {Effect, Mark, Thing} from "../../types.js" */
/** @typedef {{mark: Mark, effect?: Effect, pullers: number[]}} Row */

loadStyles("effects");

/** Pullers with the same effect share a row. @param {Thing} thing */
function rowsOf({ marks = [], effects, pullers = [], team }) {
  /** @param {Mark[]} own @param {Effect[] | undefined} known */
  const paired = (own, known) =>
    own
      .filter(({ condition }) => !condition)
      .map((mark) => ({ mark, effect: known?.filter(({ name }) => name === mark.name).pop() }));
  /** @type {Map<string, Row>} */
  const teams = new Map();
  pullers.forEach((puller, n) => {
    for (const row of paired(puller.marks, team?.[n].effects)) {
      const key = JSON.stringify(row);
      teams.set(key, { ...row, pullers: [...(teams.get(key)?.pullers ?? []), n] });
    }
  });
  return [...paired(marks, effects).map((row) => ({ ...row, pullers: [] })), ...teams.values()];
}

/** @param {{thing: Thing}} props */
export function EffectList({ thing }) {
  const { id, pullers: team = [] } = thing;
  const rows = rowsOf(thing);
  /** @param {number[]} pullers */
  const whose = (pullers) =>
    pullers.length > 1 && pullers.length === team.length
      ? "the team"
      : pullers.map((n) => team[n].name).join(", ");
  return (
    rows.length > 0 &&
    html`<ul class="effects" aria-label="Effects">
      ${rows.map(({ mark: { name, rounds }, effect, pullers }) => {
        const facts = [
          whose(pullers),
          rounds
            ? `${counted(rounds, "round")} left`
            : effect?.minutes && `lasts ${longTime(effect.minutes)}, not counted down`,
        ].filter(Boolean);
        return html`<li>
          <p class="grow">
            <b>${name}</b> ${facts.join(" · ")}
            ${effect && html`<small class="quiet">${effectLine(effect)}</small>`}
          </p>
          ${(isGm() ? isReferee() : isMine(thing)) && html`<${IconButton} icon="x" label="End ${name}" class="bare" onClick=${() => send("end_effect", { id, name, pullers })} />`}
        </li>`;
      })}
    </ul>`
  );
}
