/** What a drawn path will meet, with its odds. */

import { IconButton } from "../../lib/controls.js";
import { hazardLine } from "../../lib/hazards.js";
import { isPhone } from "../../lib/screen-size.js";
import { percent, signed, titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { revise } from "../state/planner.js";
import { store } from "../state/store.js";
import { warning } from "./heading.js";

/** @import {Plan, Target, Thing} from "../../types.js" */

/** The squares of one wall share a row, unless she has a choice to make about each.
 * @param {Target[]} targets */
function alike(targets) {
  /** @type {Map<string, Target[]>} */
  const rows = new Map();
  for (const target of targets) {
    const { id, wide, may_push } = target;
    const key = JSON.stringify({
      ...target,
      id: wide || may_push ? id : store.view.things[id]?.name,
    });
    rows.set(key, [...(rows.get(key) ?? []), target]);
  }
  return [...rows.values()];
}

/** @param {{plan: Plan}} props */
export function Targets({ plan }) {
  const order = plan.targets.filter(({ wide }) => wide).map(({ id }) => id);
  /** @param {string} id */
  const sooner = (id) => {
    const at = order.indexOf(id);
    const sequence = [...order];
    sequence.splice(at - 1, 2, id, order[at - 1]);
    revise(() => ({ sequence }));
  };
  /** @param {string} id */
  const toggle = (id) =>
    revise(({ bull_rush: pushed }) => ({
      bull_rush: pushed.includes(id) ? pushed.filter((other) => other !== id) : [...pushed, id],
    }));
  const rams = plan.targets.filter(({ taken }) => taken);
  const toll = rams.reduce((sum, { taken = 0 }) => sum + taken, 0);
  const rows = alike(plan.targets);
  const names = [...new Set(rows.map(([{ id }]) => store.view.things[id]?.name))];
  // A phone shows one row at a time, so that one names the rest.
  const more = isPhone() && names.length > 1 && `Meets ${names.join(", then ")}`;
  return html`<ol class="targets" aria-label="What it will hit" tabindex="0">
    ${rows.map(([target, ...same], n) => {
      const { id, maneuver, wide, balks, may_push } = target;
      const name = store.view.things[id]?.name;
      const ordered = wide && order.length > 1;
      return html`<li key=${id + wide}>
        <div class="grow">
          ${!n && more && html`<div>${warning(more)}</div>`}
          <b>${ordered && `${order.indexOf(id) + 1}. `}${balks ? "The team will balk at" : titled(maneuver)} ${name}${same.length > 0 && ` ×${same.length + 1}`}</b>
          <span class="quiet">${balks ? ", and you choose what to do. If it rams after all:" : ""} ${chances(target)}</span>
          ${warnings(target).map(warning)}
        </div>
        ${
          may_push &&
          html`<button aria-pressed=${maneuver === "bull_rush"} aria-label="Bull rush ${name}"
            onClick=${() => toggle(id)}>Bull rush</button>`
        }
        ${
          ordered &&
          html`<${IconButton} icon="chevron-up" label="Meet ${name} sooner" disabled=${id === order[0]}
            onClick=${() => sooner(id)} />`
        }
      </li>`;
    })}
    ${rams.length > 1 && html`<li><b>In all, you take about ${average(toll)}, if it meets them all.</b></li>`}
  </ol>`;
}

/** @param {{plan: Plan, vehicle: Thing}} props */
export function OnTheWay({
  plan: { aground, hazards, bearings, irons, shears, touches },
  vehicle,
}) {
  const { things } = store.view;
  /** @param {string[]} ids */
  const named = (ids) => ids.map((id) => things[id]?.name).join(", ");
  const bearing = bearings.filter(({ targets }) => targets.length);
  return html`<ul class="targets" aria-label="On the way" tabindex="0">
    ${hazards.map(({ id, save, stops }) => {
      const { name, hazard } = things[id] ?? {};
      return (
        hazard &&
        html`<li><div>
          <b>${name}</b>
          <span class="quiet"> ${hazardLine(hazard)}${hazard.damage && hazard.dc !== null && save !== null && ` · ${percent(save)} to save`}</span>
          ${Boolean(stops) && warning(`Sudden stop ${percent(stops ?? 0)}`)}
        </div></li>`
      );
    })}
    ${aground && html`<li>${warning(`${vehicle.travels === "water" ? "Runs aground" : "Deep water"}: a sudden stop`)}</li>`}
    ${irons && html`<li>${warning("She ends in irons, facing into the wind")}</li>`}
    ${shears.length > 0 && html`<li><div>She can <b>shear the oars</b> of ${named(shears)}</div></li>`}
    ${touches.length > 0 && html`<li><div>She can then <b>grapple</b> ${named(touches)}</div></li>`}
    ${[...new Set(bearing.map(({ targets }) => named(targets)))].map((foes) => {
      const [first, ...more] = bearing.filter(({ targets }) => named(targets) === foes);
      const banks = [first.name, ...more.map(({ name }) => name.toLowerCase())].join(", ");
      return html`<li><div><b>${banks}</b> will bear on ${foes}</div></li>`;
    })}
    ${bearings.length > 0 && !bearing.length && html`<li class="quiet">No loaded engine will point at a foe from there.</li>`}
  </ul>`;
}

/** Tenths only where they are most of it. @param {number} value */
const average = (value) => String(value < 2 ? Math.round(value * 10) / 10 : Math.round(value));

/** @param {Target} target */
function chances({ maneuver, bonus, hit, dealt, taken, dice, contacts, may_step_aside }) {
  const harms = maneuver !== "bull_rush";
  const mean = average(dealt ?? 0);
  const deals =
    dealt === undefined
      ? `deals ${dice}${contacts > 1 ? " each time" : ""}`
      : mean === "0"
        ? "too tough to damage"
        : `deals about ${mean}${contacts > 1 ? " in all" : ""}`;
  return [
    contacts > 1 && `meets it on each step, up to ${contacts} times`,
    bonus !== null && (hit === undefined ? `rolls ${signed(bonus)}` : `${percent(hit)} to hit`),
    harms && deals,
    maneuver === "ram" &&
      taken !== undefined &&
      (average(taken) === "0" ? "no damage to you" : `you take about ${average(taken)}`),
    may_step_aside && "may step aside",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Target} target */
function warnings({ ally, solid, stands, wrecks, team_falls }) {
  return [
    ally && "An ally",
    solid && stands === undefined && "Sudden stop unless it breaks",
    stands === 1 && !solid ? "She stops there" : stands && `Sudden stop ${percent(stands)}`,
    wrecks && `Wrecked ${percent(wrecks)}`,
    team_falls && `Team falls ${percent(team_falls)}`,
  ].flatMap((text) => text || []);
}
