/** The top of a player's dock: what has happened to her, her hit points, and a die to correct. */
import { Dialog, Icon, wholeNumbers } from "../../lib/controls.js";
import { lazy, loadStyles } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { followAction } from "../stage/following.js";
import { ask } from "../state/connection.js";
import { select } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { closeDialog, isMine, myPrompt, store, update } from "../state/store.js";

/** @import {Line, Thing} from "../../types.js" */

loadStyles("own");

const CorrectDie = lazy(() => import("./correct-die.js"), "CorrectDie");
const OwnInitiative = lazy(() => import("./own-initiative.js"), "OwnInitiative");

/** The creature whose turn she is playing, or else her first. A mount goes with its rider. */
function ownCreature() {
  const { things } = store.view;
  const own = Object.values(things).filter((one) => one.type === "creature" && isMine(one));
  const driver = things[things[myPrompt()?.subject ?? ""]?.driver ?? ""];
  return walker() ?? driver ?? own.find(({ id }) => !own.some(({ mount }) => mount === id));
}

/** @param {{ticker?: unknown}} props */
export function Own({ ticker }) {
  const prompt = myPrompt();
  const creature = ownCreature();
  const opening = prompt?.kind === "action" || (prompt?.kind === "walk" && !prompt.parked);
  // Once her ship has fired or thrown its grapples, the log says what came of that.
  const [acted, turn] = [useRef(""), `${store.view.round} ${store.view.turn}`];
  if (store.unconfirmed && prompt?.kind === "action") acted.current = turn;
  const fresh = acted.current !== turn && !prompt?.walked?.includes(creature?.id ?? "");
  const lines = useRecap(opening && fresh ? creature?.id : undefined);
  // It stays while she looks at a card, or the cards would move under her mouse.
  const busy = prompt && (prompt.kind === "walk" ? store.begun : prompt.kind !== "action");
  return html`<div class="own" aria-busy=${!lines}>
    ${!busy && (lines?.length ? html`<${Recap} lines=${lines} />` : ticker)}
    ${store.view.typed && prompt?.kind !== "roll" && html`<${CorrectDie} class="correct bare quiet" />`}
    ${!busy && html`<${InitiativeButton} />`}
    ${!busy && html`<${Vitals} creature=${creature} />`}
  </div>`;
}

/** For one of her pieces at a time. */
function InitiativeButton() {
  const { things, initiative_dice } = store.view;
  const id = initiative_dice.find((one) => isMine(things[one]));
  const dialog = () => html`<${OwnInitiative} id=${id} />`;
  return (
    id &&
    html`<button class="own-initiative" onClick=${() => update({ dialog })}><${Icon} name="dices" />My initiative</button>`
  );
}

/** The lines, or null until they have come. @param {string | undefined} id Whose turn is opening. */
function useRecap(id) {
  const { round, turn, lines: log } = store.view;
  const key = `${id} ${round} ${turn}`;
  const [found, setFound] = useState({ key: "", lines: /** @type {Line[]} */ ([]) });
  // The GM may yet add to it, or undo some of it.
  useEffect(() => {
    let wanted = true;
    if (id)
      ask("recap", { id }).then(
        (reply) => wanted && setFound({ key, lines: reply.ok ? reply.lines : [] }),
      );
    return () => {
      wanted = false;
    };
  }, [key, log]);
  const lines = found.key === key ? found.lines : id ? null : [];
  const told = Boolean(lines?.length);
  useLayoutEffect(() => void (told && followAction()), [told]);
  return lines;
}

/** @param {{lines: Line[]}} props */
function Recap({ lines }) {
  const texts = lines.map(({ text }) => text);
  // There is room for little, so what came before grave news is left to the dialog.
  const last = lines.map(({ grave }) => Boolean(grave)).lastIndexOf(true);
  const gist = lines.filter(({ grave }, n) => grave || n > last).map(({ text }) => text);
  const dialog = () => html`<${Dialog} title="Since your last turn" onClose=${closeDialog}>
    ${texts.map((text) => html`<p>${text}</p>`)}
    ${isPhone() && html`<button onClick=${() => update({ dialog: null, logOpen: true })}>The whole log</button>`}
  <//>`;
  return html`<button class="recap bare" onClick=${() => update({ dialog })}>
    <span><b class="lead-in">Since your last turn${texts.length > 1 && ` (${texts.length})`}:</b> ${wholeNumbers(gist.join(" "))}</span>
  </button>`;
}

/** @typedef {{id: string, name: string, hp?: number, max_hp?: number, temporary?: number, part?: boolean}} Vital */

/** @param {Thing} thing @returns {Vital} */
const vitalOf = ({ id, name, hp, max_hp, now, temporary_hp }) => ({
  ...{ id, name, hp, max_hp },
  temporary: now?.temporary_hp ?? temporary_hp,
});

/** What moves a vehicle: its sails or the like, and the worst hurt of its team. A driving device
 * matters once it is damaged. @param {Thing} vehicle @returns {Vital[]} */
function partsOf({ id, team = [], parts, fittings = [] }) {
  const [weakest] = [...team].sort((a, b) => a.hp - b.hp);
  const fitted = fittings
    .filter(({ part, state }) => part !== "device" || state !== "sound")
    .map(({ name, part }) => ({
      name,
      own: parts?.[/** @type {"device" | "propulsion" | "oars"} */ (part)],
    }));
  return [{ name: weakest?.name, own: weakest }, ...fitted].map(({ name, own }) => ({
    id,
    name,
    hp: own?.hp,
    max_hp: own?.max_hp,
    part: true,
  }));
}

/** Each opens its card. @param {{creature?: Thing}} props */
function Vitals({ creature }) {
  const { things } = store.view;
  const mount = things[creature?.mount ?? ""];
  const ride = creature ? things[creature.aboard ?? ""] : Object.values(things).find(isMine);
  const vitals = [
    ...[creature, mount, ride].flatMap((one) => (one ? vitalOf(one) : [])),
    ...(ride ? partsOf(ride) : []),
  ].filter(({ hp }) => hp !== undefined);
  return (
    vitals.length > 0 &&
    html`<div class="vitals" role="group" aria-label="Your hit points">
      ${vitals.map(
        ({ id, name, hp = 0, max_hp = 1, temporary, part }) =>
          html`<button class=${2 * hp <= max_hp ? "low" : part && hp >= max_hp ? "unhurt-part" : ""} style=${{ "--left": `${Math.max((100 * hp) / max_hp, 0)}%` }}
            onClick=${() => select(id)}>
            <span>${name}</span> <b>${`${hp}/${max_hp}`.replace("-", "−")}${temporary ? ` +${temporary}` : ""}</b>
          </button>`,
      )}
    </div>`
  );
}
