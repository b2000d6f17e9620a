/** What a stat block has and the table does not play, and the text itself. */

import { Dialog } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { Problem } from "../../lib/refusals.js";
import { signed, titled } from "../../lib/words.js";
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

/** @param {string} feat */
const featName = (feat) =>
  feat.split("_").map(titled).join(" ") + (/overrun/.test(feat) ? " (only when driving)" : "");

/** So that nobody wonders which of a long list of spells and feats came through.
 * @param {{thing: Thing}} props */
export function Played({ thing }) {
  const { powers = [], switches = [], feats = [], favoured = [], immune = [], sneak } = thing;
  const names = [
    ...[...powers.filter(({ by_hand }) => !by_hand), ...switches].map(({ name }) => name),
    ...feats.map(featName),
    ...favoured.map(({ name, bonus }) => `${signed(bonus)} against ${name}`),
    powers.some(({ pool, spares }) => pool === "channel" && spares > 0) && "Selective Channeling",
    sneak && `Sneak attack ${sneak}`,
    thing.sneak_bleed && `Bleeding attack ${thing.sneak_bleed}`,
    thing.attacks?.some(({ bleed }) => bleed) && "Bleed",
    thing.evasion && (thing.evasion === "evasion" ? "Evasion" : "Improved evasion"),
    immune.includes("flat_footed") && "Uncanny dodge",
    ...(thing.reduction ?? []).map((one) => `DR ${one}`),
    thing.spell_resistance && `SR ${thing.spell_resistance}`,
  ];
  return html`<${Listed} label="Played" names=${[...new Set(names.filter(Boolean))]} />
    <${Listed} label="Already in the figures" names=${thing.included} />`;
}

/** @param {{label: string, names?: string[]}} props */
const Listed = ({ label, names = [] }) =>
  names.length > 0 && html`<p class="quiet"><b>${label}:</b> ${names.join("; ")}.</p>`;

/** On her card. @param {{thing: Thing}} props */
export function FromTheBlock({ thing }) {
  const open = () => update({ dialog: () => html`<${Source} thing=${thing} />` });
  return html`<${Unplayed} thing=${thing} whole=${!thing.pasted} />
    ${thing.pasted && html`<button onClick=${open}>Stat block</button>`}`;
}

/** @param {{thing: Thing}} props */
function Source({ thing }) {
  const [[whole, setWhole], [problem, setProblem]] = [useState(thing), useState("")];
  const text = whole.stat_block;
  useEffect(() => {
    ask("whole", { ids: [thing.id] }).then((reply) => {
      const [found] = /** @type {Thing[]} */ (reply.ok ? reply.things : []);
      if (found) setWhole(found);
      setProblem(reply.ok ? "" : reply.message);
    });
  }, [thing.id]);
  return html`<${Dialog} wide title=${thing.name} onClose=${closeDialog}>
    <${Played} thing=${whole} />
    <${Unplayed} thing=${thing} whole />
    <${Problem} text=${problem} />
    <pre class="pasted" tabindex="0" aria-busy=${!(text || problem)}>${text}</pre>
  <//>`;
}
