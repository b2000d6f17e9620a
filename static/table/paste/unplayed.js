/** What a stat block has and the table does not play, and the text itself. */

import { Dialog } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { Problem } from "../../lib/refusals.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { ask } from "../state/connection.js";
import { closeDialog, update } from "../state/store.js";

/** @import {Thing} from "../../types.js" */

loadStyles("identity");

/** About three lines of a card. */
const MOST_LETTERS = 110;

/** @param {string[]} unplayed */
function briefly(unplayed) {
  const fit = unplayed.filter(
    (_, n) => !n || unplayed.slice(0, n + 1).join("; ").length <= MOST_LETTERS,
  );
  const more = unplayed.length - fit.length;
  return `${fit.join("; ")}${more ? `; and ${more} more` : ""}`;
}

/** @param {{thing: Thing, whole?: boolean}} props */
export const Unplayed = ({ thing: { unplayed = [] }, whole }) =>
  unplayed.length > 0 &&
  html`<p class="quiet unplayed"><b>Not played here:</b> ${whole ? unplayed.join("; ") : briefly(unplayed)}.</p>`;

/** So that nobody wonders which of a long list of spells came through. @param {{thing: Thing}} props */
export function Played({ thing: { powers = [], switches = [], sneak } }) {
  const names = [...powers.filter(({ by_hand }) => !by_hand), ...switches].map(({ name }) => name);
  const all = [...new Set(names), ...(sneak ? [`Sneak attack ${sneak}`] : [])];
  return all.length > 0 && html`<p class="quiet"><b>Played:</b> ${all.join("; ")}.</p>`;
}

/** On her card. @param {{thing: Thing}} props */
export function FromTheBlock({ thing }) {
  const open = () => update({ dialog: () => html`<${Source} thing=${thing} />` });
  return html`<${Unplayed} thing=${thing} whole=${!thing.pasted} />
    ${thing.pasted && html`<button onClick=${open}>Stat block</button>`}`;
}

/** @param {{thing: Thing}} props */
function Source({ thing }) {
  const [[text, setText], [problem, setProblem]] = [useState(""), useState("")];
  useEffect(() => {
    ask("whole", { ids: [thing.id] }).then((reply) => {
      const [found] = /** @type {Thing[]} */ (reply.ok ? reply.things : []);
      setText(found?.stat_block ?? "");
      setProblem(reply.ok ? "" : reply.message);
    });
  }, [thing.id]);
  return html`<${Dialog} wide title=${thing.name} onClose=${closeDialog}>
    <${Played} thing=${thing} />
    <${Unplayed} thing=${thing} whole />
    <${Problem} text=${problem} />
    <pre class="pasted" tabindex="0" aria-busy=${!(text || problem)}>${text}</pre>
  <//>`;
}
