/** What the encounter is about, and how the table judges it. */

import { blockOf } from "../../board/geometry.js";
import { Dialog, Field, Select, Switch } from "../../lib/controls.js";
import { html, useState } from "../../vendor/preact.js";
import { worded } from "../figures/chips.js";
import { goalText } from "../panels/goal-text.js";
import { send } from "../state/connection.js";
import { putDown } from "../state/interaction.js";
import { closeDialog, store, update } from "../state/store.js";
import { arm } from "./arm.js";
import { likelyCrossing } from "./crossing.js";
import { Way } from "./files/way.js";
import { PARTY, sidesInUse } from "./sides.js";

/** @import {Facing, Sent, Setting} from "../../types.js" */

/** @typedef {NonNullable<Setting["objective"]>} Objective */
/** @typedef {Sent.Configure["fields"]} Changes */

/** @param {Changes} fields */
const configure = (fields) => send("configure", { fields });

/** The dialog comes back once she has drawn it, unless the bar of a preparation shows the goal.
 * @param {string} label @param {(block: Required<Sent.Block>) => Changes} changes */
function draw(label, changes) {
  arm(
    {
      use: "block",
      label,
      command(from, to) {
        putDown();
        const fields = changes(blockOf(from, to));
        if (fields.race || !store.view.preparing) update({ dialog: () => html`<${Goal} />` });
        return { type: "configure", fields };
      },
    },
    true,
  );
}

const likelySide = () => (sidesInUse().includes(PARTY) ? PARTY : "");

const ARRIVAL = { pieces: [], stop: false, no_crash: false, drill: null, rounds: null };

function drawArea() {
  const { objective } = store.view.setting;
  const kept = objective?.kind === "reach" ? objective : { ...ARRIVAL, side: likelySide() };
  draw("Drag over the area to reach.", (area) => ({
    race: null,
    objective: { ...kept, kind: "reach", area },
  }));
}

function drawLine() {
  const laps = store.view.setting.race?.laps ?? 1;
  draw(
    "Drag a line across the track: on a circuit, behind the racers.",
    ({ x, y, width, height }) => {
      const across = width > height;
      const line = across ? { x, y, width, height: 1 } : { x, y, width: 1, height };
      return {
        race: { ...line, facing: likelyCrossing(line, Object.values(store.view.things)), laps },
        objective: { kind: "race", rounds: null },
      };
    },
  );
}

function lapInWords() {
  const { inside, loose, around } = store.view.circuit ?? {};
  if (inside)
    return `A lap goes round the ${around}, which racers keep on their ${inside}. The line runs on past its open end.`;
  return (
    loose &&
    "No wall is at the line, so any loop round an end of it is a lap. For a circuit, draw it out from a wall or an island."
  );
}

export function Goal() {
  const { objective, race, goal } = store.view.setting;
  const [naming, setNaming] = useState(false);
  /** @type {Objective | null} */
  const judged = objective ?? (race && { kind: "race", rounds: null });
  /** @param {Partial<Objective>} fields */
  const amend = (fields) =>
    configure({ objective: /** @type {Objective} */ ({ ...judged, ...fields }) });
  /** @param {string[]} pieces */
  const stop = (pieces) =>
    configure({
      race: null,
      objective: pieces.length
        ? {
            kind: "stop",
            side: pieces.some((id) => store.view.things[id]?.side === PARTY) ? "" : likelySide(),
            rounds: null,
            ...(judged?.kind === "stop" ? judged : {}),
            pieces,
          }
        : null,
    });
  const things = Object.values(store.view.things);
  const mounts = things.map(({ mount }) => mount);
  const foes = things
    .filter(({ side, aboard }) => side && side !== (judged?.side || PARTY) && !aboard)
    .map(({ id }) => id)
    .filter((id) => !mounts.includes(id));
  const ships = things.filter(({ travels }) => travels === "water");
  /** With one ship of the foes there is nothing to ask. */
  function take() {
    const prizes = ships.filter(({ id }) => foes.includes(id));
    if (prizes.length === 1) stop([prizes[0].id]);
    setNaming(true);
  }
  const asked = ships.some(({ berth }) => berth) ? "taken or stopped" : "stopped";
  const stopping = judged?.kind === "stop" || (naming && !judged);
  return html`<${Dialog} title="The goal" onClose=${closeDialog}>
    ${
      !judged &&
      !naming &&
      html`<p>The table judges it after each move, and shows everyone the result.</p>
        <div class="ways">
          <${Way} icon="flag" label="Reach an area" hint="Drag over it on the board." onClick=${drawArea} />
          <${Way} icon="history" label="Win a race" hint="Drag a finish line across the track." onClick=${drawLine} />
          ${
            ships.length > 0 &&
            html`<${Way} icon="users" label="Take a ship" onClick=${take}
              hint=${ships[0].berth ? "Beat her officers, or wreck her." : "Bring her to a stop, and beat those aboard."} />`
          }
          <${Way} icon="x" label="Stop someone" hint="Name who must be caught or beaten." onClick=${() => setNaming(true)} />
        </div>`
    }
    ${stopping && foes.some((id) => !judged?.pieces?.includes(id)) && html`<button onClick=${() => stop(foes)}>All the foes</button>`}
    ${stopping && html`<${Pieces} label="Who must be ${asked}?" on=${judged?.pieces ?? []} onChange=${stop} />`}
    ${stopping && store.view.outstanding && html`<p class="quiet">${store.view.outstanding}</p>`}
    ${
      judged?.kind === "reach" &&
      html`<${Pieces} label="Who must reach the area? With none picked, any one vehicle." on=${judged.pieces}
          onChange=${(/** @type {string[]} */ pieces) => amend({ pieces })} />
        <div>
          <${Switch} label="It must come to rest there" on=${judged.stop} onChange=${(/** @type {boolean} */ stop) => amend({ stop })} />
          <${Switch} label="A crash loses it" on=${judged.no_crash} onChange=${(/** @type {boolean} */ no_crash) => amend({ no_crash })} />
        </div>`
    }
    ${
      judged &&
      html`<div class="fields">
          ${
            judged.kind === "race" && race
              ? html`<${Field} label="Laps" required min="1" max="100" value=${race.laps}
                    onChange=${(/** @type {number} */ laps) => configure({ race: { ...race, laps } })} />
                  <${Select} label="They cross the line going" value=${race.facing}
                    options=${worded(race.width > race.height ? ["north", "south"] : ["east", "west"])}
                    onChange=${(/** @type {Facing} */ facing) => configure({ race: { ...race, facing } })} />`
              : html`<${Select} label="It is the goal of" value=${judged.side} options=${[["", "Anyone"], ...sidesInUse().map((side) => [side, side])]}
                  onChange=${(/** @type {string} */ side) => amend({ side })} />`
          }
          <${Field} label="Within so many rounds" min="1" max="1000" placeholder="No limit" value=${judged.rounds}
            onChange=${(/** @type {number | null} */ rounds) => amend({ rounds })} />
        </div>`
    }
    ${judged?.kind === "race" && html`<p class="quiet">${lapInWords()}</p>`}
    <${Field} label="In your words, for all to see" type="text" maxlength="1000" value=${goal} placeholder=${goalText(store.view)}
      onChange=${(/** @type {string} */ goal) => configure({ goal })} />
    ${
      (judged || naming) &&
      html`<div class="row">
      <button onClick=${() => configure({ objective: null, race: null }).then(() => setNaming(false))}>
        ${judged ? "Remove the goal" : "Back"}
      </button>
      ${judged && judged.kind !== "stop" && html`<button onClick=${judged.kind === "race" ? drawLine : drawArea}>Draw it anew</button>`}
      <button class="primary grow" disabled=${!judged} onClick=${closeDialog}>${judged ? "Done" : "Pick at least one piece"}</button>
    </div>`
    }
  <//>`;
}

/** Vehicles, and those on foot who have a side. @param {{label: string, on: string[], onChange: (on: string[]) => void}} props */
function Pieces({ label, on, onChange }) {
  const pieces = Object.values(store.view.things).filter(
    ({ id, type, side, aboard }) => type === "vehicle" || (side && !aboard) || on.includes(id),
  );
  return html`<p>${label}</p>
    <div class="chips" role="group" aria-label=${label}>
      ${pieces.map(
        ({ id, name }) =>
          html`<button aria-pressed=${on.includes(id)}
            onClick=${() => onChange(on.includes(id) ? on.filter((other) => other !== id) : [...on, id])}>${name}</button>`,
      )}
    </div>`;
}
