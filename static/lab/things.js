/** What is in the way: how each rule meets it, in which order, and what came of it. */

import { Portrait } from "../board/scenery.js";
import { Icon, IconButton } from "../lib/controls.js";
import { ordinal, percent, signed } from "../lib/words.js";
import { html } from "../vendor/preact.js";
import { fateOf, worded } from "./labels.js";
import { resolveNext } from "./resolver.js";
import { change, editThing, lab, listed } from "./state.js";

/** @import {Thing} from "../types.js" */
/** @import {ContactOdds, LabView} from "../types.js" */

/** Those that the wide turn meets come first, in the driver's order. @param {LabView} view */
export function inOrder({ things, sequence, resolution }) {
  const ids = [...new Set([...(resolution?.queue ?? []), ...sequence])];
  return [...things].sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** @param {ContactOdds} verdict */
function working({ bonus, cmd, dice, balks, sheltered, reached }) {
  if (sheltered) return "a crash comes first";
  if (balks) return "the team balks first";
  if (reached !== null) return `${percent(reached)} to get there`;
  return bonus === null ? `${dice}, no check` : `${signed(bonus)} vs CMD ${cmd}`;
}

/** @param {string} id */
const meetEarlier = (id) =>
  change((view) => {
    const order = inOrder(view);
    const at = order.findIndex((thing) => thing.id === id);
    order.splice(Math.max(at - 1, 0), 0, ...order.splice(at, 1));
    return { order: order.map((thing) => view.things.indexOf(thing) + 1).join() };
  });

/** @param {string} id */
const remove = (id) =>
  change(({ things, setup }) => {
    const gone = things.findIndex((thing) => thing.id === id) + 1;
    const order = setup.order.filter((n) => n !== gone).map((n) => (n > gone ? n - 1 : n));
    const kept = setup.things.filter((_, n) => n + 1 !== gone);
    return { things: listed(kept), order: order.join() || null };
  });

/** @param {{thing: Thing}} props */
function Entry({ thing }) {
  const { things, setup, diagrams, resolution, pushable } = lab.view;
  const { id, name } = thing;
  const index = things.indexOf(thing);
  const turn = resolution?.queue.indexOf(id) ?? -1;
  const ordered = (resolution?.queue.length ?? 0) > 1;
  const pushed = setup.things[index][3];
  const contact = resolution?.contacts[turn];
  return html`<li data-id=${id}>
    <div class="row who">
      <${Portrait} thing=${thing} />
      <strong class="grow">${ordered && turn >= 0 && `${ordinal(turn + 1)}: `}${name}</strong>
      ${
        pushable.includes(id) &&
        html`<button aria-pressed=${pushed} aria-label="Bull rush ${name}" class="small"
          onClick=${() => editThing(index, ([kind, x, y]) => [kind, x, y, !pushed])}>Bull rush</button>`
      }
      ${
        ordered &&
        html`<${IconButton} class="bare" icon="arrow-up" label="Meet ${name} earlier"
          disabled=${turn < 1} onClick=${() => meetEarlier(id)} />`
      }
      <${IconButton} class="bare" icon="x" label="Remove ${name}" onClick=${() => remove(id)} />
    </div>
    <dl class="verdicts">
      ${diagrams.map(
        ({ title, verdicts: { [id]: verdict } }) => html`<div class=${fateOf(verdict)}>
        <dt>${title}</dt>
        <dd><strong>${worded(verdict)}</strong> ${verdict && html`<span class="quiet">${working(verdict)}</span>`}</dd>
      </div>`,
      )}
    </dl>
    ${contact && html`<p class="outcome">${contact.details.join(" ")}</p>`}
  </li>`;
}

export function Things() {
  const { view } = lab;
  const { resolution, setup, shelf, things } = view;
  const resolvable = resolution && resolution.queue.length > 0;
  return html`<section class="panel stack" aria-labelledby="things">
    <div class="row heading">
      <h2 id="things">In the way</h2>
      ${
        resolvable &&
        html`<button disabled=${setup.resolved > 0} onClick=${resolveNext}>
          <${Icon} name="dices" />Resolve one at a time
        </button>`
      }
    </div>
    ${
      things.length
        ? html`<ul class="things">
            ${inOrder(view).map((thing) => html`<${Entry} key=${thing.id} thing=${thing} />`)}
          </ul>
          <p class="quiet">The chances are for a creature that does not step aside.</p>`
        : html`<p>Nothing yet. Add something, then drag it about the diagrams.</p>`
    }
    <div class="shelf">
      ${shelf.map(({ thing }, n) => {
        const add = () =>
          change((now) =>
            now.shelf[n] ? { things: listed([...now.setup.things, now.shelf[n].placed]) } : null,
          );
        return html`<button aria-label="Add ${thing.name}" onClick=${add}>
          <${Portrait} thing=${thing} /><span>${thing.name}</span><${Icon} name="plus" />
        </button>`;
      })}
    </div>
  </section>`;
}
