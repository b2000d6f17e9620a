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

/** @param {{thing: Thing, whole?: boolean}} props */
export function Unplayed({ thing: { unplayed = [] }, whole }) {
  const [opened, setOpened] = useState(false);
  const shown = unplayed.filter(
    (_, n) => whole || opened || !n || unplayed.slice(0, n + 1).join("; ").length <= MOST_LETTERS,
  );
  const more = unplayed.length - shown.length;
  if (!shown.length) return null;
  return html`<p class="quiet unplayed"><b>Not played here:</b> ${shown.join("; ")}${
    more ? html`; <button onClick=${() => setOpened(true)}>and ${more} more</button>` : "."
  }</p>`;
}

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
