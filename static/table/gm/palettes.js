/** The palettes from which the GM adds things, and paints walls and ground. */

import { blockOf } from "../../board/geometry.js";
import { Portrait } from "../../board/scenery.js";
import { KitFace } from "../../home/kits.js";
import { Select, Switch } from "../../lib/controls.js";
import { titled } from "../../lib/words.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { worded } from "../figures/chips.js";
import { openPaste } from "../paste/entries.js";
import { send } from "../state/connection.js";
import { begun, edit, putDown, toolInHand } from "../state/interaction.js";
import { store, update } from "../state/store.js";
import { arm } from "./arm.js";
import { Custom } from "./custom.js";
import { eraser } from "./eraser.js";
import { Hazards } from "./hazards.js";
import { WideSwitch } from "./options.js";
import { loadShelf, placing, shelf } from "./shelf.js";
import { isNaval, NavalSwitch } from "./ships.js";
import { Swatch } from "./swatch.js";

/** @import {Catalogue, Current, Sent, Shelved, Terrain, Thing} from "../../types.js" */
/** @import {Tool} from "../state/interaction.js" */

/** What is dragged over squares from Walls, and not placed from Objects. @param {Catalogue} catalogue @param {Thing} thing */
const inStrokes = ({ walls }, { kind }) => [...walls, "building", "pier", "outline"].includes(kind);

/** Under the naval rules, their ships come first and take the place of the others. The switch is
 * above the list, so that it stays under her finger. @param {Catalogue} catalogue */
const fleetOf = ({ vehicles, ships }) =>
  isNaval() ? [...ships, ...vehicles.filter(({ travels }) => travels !== "water")] : vehicles;

/** @type {Record<string, (props: {catalogue: Catalogue}) => unknown>} */
const PALETTES = {
  vehicles: ({ catalogue }) => html`<${Things} type="vehicle" things=${fleetOf(catalogue)} />`,
  creatures: ({ catalogue }) => html`<${Things} type="creature" things=${catalogue.creatures} />`,
  objects: ({ catalogue }) =>
    html`<${Things} type="object" things=${catalogue.objects.filter((thing) => !inStrokes(catalogue, thing))} />`,
  walls: Walls,
  ground: GroundPalette,
};

/** @param {{name: string, catalogue: Catalogue}} props */
export const Palette = ({ name, catalogue }) => html`<${PALETTES[name]} catalogue=${catalogue} />`;

/** @param {{type: string, things: Thing[]}} props */
function Things({ type, things }) {
  const [puller, setPuller] = useState("horse");
  const how = { puller, hidden: Boolean(begun("editing")?.hidden) };
  const [{ catalogue }, tool] = [store, toolInHand()];
  /** @param {Partial<typeof how>} fields */
  function adjust(fields) {
    const now = { ...how, ...fields };
    setPuller(now.puller);
    edit({ hidden: now.hidden });
    if (tool?.use === "add") edit({ tool: { ...tool, command: { ...tool.command, ...fields } } });
  }
  /** @param {Thing} thing @param {Partial<Sent.Add>} what */
  const place = (thing, what) => arm({ use: "add", thing, command: { ...how, ...what } });
  /** @param {Shelved} kit */
  const placeOwn = (kit) => place(kit.thing, placing(kit));
  useEffect(() => void loadShelf(), []);
  const picked = tool?.use === "add" ? tool : null;
  /** @param {Thing} thing @param {() => void} pick */
  const button = (thing, pick) =>
    html`<button aria-pressed=${picked?.thing === thing}
      title=${catalogue?.skills[thing.kind] && `Driven with: ${catalogue.skills[thing.kind]}`} onClick=${pick}>
      <${Portrait} thing=${thing} />${thing.name}
    </button>`;
  const own = shelf().filter(({ thing }) => thing.type === type);
  const build = () => html`<${Custom} models=${things} onDone=${placeOwn} />`;
  const teams = html`<${Select} label="Pulled by" value=${how.puller} options=${worded(catalogue?.pullers)}
    onChange=${(/** @type {string} */ puller) => adjust({ puller })} />`;
  return html`
    <div class="row sources">
      ${
        type === "object"
          ? html`<button onClick=${() => update({ dialog: () => html`<${Hazards} />` })}>Hazards…</button>`
          : html`<button onClick=${() => openPaste()}>Paste a stat block</button>`
      }
      <button onClick=${() => update({ dialog: build })}>Custom…</button>
    </div>
    <div class="ticks">
      ${type === "vehicle" && html`<${WideSwitch} /><${NavalSwitch} hint="ship against ship" />`}
      <${Switch} label="Place hidden" on=${how.hidden} onChange=${(/** @type {boolean} */ hidden) => adjust({ hidden })} />
    </div>
    <div class="pieces">
      ${own.length > 0 && html`<h3>Your shelf</h3>`}
      ${own.map(
        (kit) =>
          html`<button class="own" key=${kit.id} aria-pressed=${picked?.thing === kit.thing} onClick=${() => placeOwn(kit)}>
            <${KitFace} kit=${kit} />
          </button>`,
      )}
      ${own.length > 0 && type !== "vehicle" && html`<h3>Stock</h3>`}
      ${things.map(
        (thing, n) =>
          html`${thing.travels && thing.travels !== things[n - 1]?.travels && html`<h3>${titled(thing.travels)}</h3>`}
            ${button(thing, () => place(thing, { kind: thing.kind }))}
            ${thing.travels === "land" && things[n + 1].travels !== "land" && teams}`,
      )}
    </div>`;
}

/** @param {{tool: Tool & {label: string}, children: unknown}} props */
function Brush({ tool, children }) {
  const held = toolInHand();
  return html`<button aria-pressed=${held?.use !== "add" && held?.label === tool.label}
    onClick=${() => arm(tool)}>${children}</button>`;
}

const ERASER = eraser(
  "Drag over walls and solid things to remove them.",
  ({ type, solid }) => type === "wall" || Boolean(solid),
);

/** @param {{catalogue: Catalogue}} props */
function Walls({ catalogue }) {
  const [thin, setThin] = useState(false);
  /** @param {Thing} material @returns {Tool} */
  const brush = ({ kind, name }) =>
    thin
      ? {
          use: "line",
          label: `Drag along grid lines: ${name}.`,
          command: ([x1, y1], [x2, y2]) => ({
            type: "draw_wall",
            start: [x1, y1],
            end: [x2, y2],
            kind,
          }),
        }
      : {
          use: "block",
          label: `Drag over squares: ${name}.`,
          command: (from, to) => ({ type: "build", block: blockOf(from, to), kind }),
        };
  return html`<${Switch} label="Thin walls" hint="between squares" on=${thin}
      onChange=${(/** @type {boolean} */ on) => {
        setThin(on);
        putDown();
      }} />
    <div class="pieces">
      ${catalogue.objects
        .filter((thing) =>
          thin ? catalogue.walls.includes(thing.kind) : inStrokes(catalogue, thing),
        )
        .map(
          (thing) =>
            html`<${Brush} tool=${brush(thing)}><${Portrait} thing=${thing} />${thing.name}<//>`,
        )}
      <${Brush} tool=${ERASER}>Erase<//>
    </div>`;
}

/** @param {{catalogue: Catalogue}} props */
function GroundPalette({ catalogue }) {
  const [difficult, setDifficult] = useState(false);
  /** @param {Terrain | null} kind @returns {Tool} */
  const brush = (kind) => ({
    use: "block",
    label: `Drag over squares to ${kind ? `paint ${kind}` : "clear them"}.`,
    command: (from, to) => ({
      type: "paint",
      block: blockOf(from, to),
      kind,
      difficult: difficult || null,
    }),
  });
  const paints = catalogue.terrains.filter((kind) => kind !== "paper");
  return html`<${Select} label="The whole board" value=${store.view.setting.terrain}
      options=${worded(catalogue.terrains.filter((kind) => kind !== "incline"))}
      onChange=${(/** @type {Terrain} */ terrain) => send("configure", { fields: { terrain } })} />
    <${Switch} label="Paint it as difficult" on=${difficult}
      onChange=${(/** @type {boolean} */ on) => {
        setDifficult(on);
        putDown();
      }} />
    <div class="pieces">
      ${paints.map((kind) => html`<${Brush} tool=${brush(kind)}><${Swatch} kind=${kind} />${titled(kind)}<//>`)}
      <${Brush} tool=${brush(null)}>Clear<//>
    </div>
    <${Currents} />`;
}

const FLOWS = ["north", "east", "south", "west"].map((way) => [way, `Toward the ${way}`]);
const SPEEDS = [10, 15, 20, 30, 45, 60, 90, 120].map((feet) => [
  String(feet),
  `${feet} ft a round`,
]);

function Currents() {
  const [current, setCurrent] = useState(/** @type {Current} */ ({ toward: "east", speed: 60 }));
  /** @param {Terrain} kind @param {Current} flow @returns {Tool & {label: string}} */
  const brush = (kind, flow) => ({
    use: "block",
    label: `Drag over squares to paint ${kind} flowing ${flow.toward} at ${flow.speed} ft.`,
    command: (from, to) => ({ type: "paint", block: blockOf(from, to), kind, current: flow }),
  });
  const kinds = /** @type {Terrain[]} */ (["water", "shallows"]);
  /** The brush in her hand changes with it. @param {Partial<Current>} fields */
  function adjust(fields) {
    const [next, held] = [{ ...current, ...fields }, toolInHand()];
    const kind = kinds.find(
      (one) => held?.use === "block" && held.label === brush(one, current).label,
    );
    setCurrent(next);
    if (kind) edit({ tool: brush(kind, next) });
  }
  return html`<details>
    <summary>A river or a tide</summary>
    <div class="stack">
      ${isNaval() && html`<p class="quiet">Ships under the naval rules take no account of it.</p>`}
      <${Select} label="It flows" value=${current.toward} options=${FLOWS}
        onChange=${(/** @type {Current["toward"]} */ toward) => adjust({ toward })} />
      <${Select} label="Its speed" value=${String(current.speed)} options=${SPEEDS}
        onChange=${(/** @type {string} */ feet) => adjust({ speed: Number(feet) })} />
      <div class="pieces">
        ${kinds.map((kind) => html`<${Brush} tool=${brush(kind, current)}><${Swatch} kind=${kind} />Flowing ${kind}<//>`)}
      </div>
    </div>
  </details>`;
}
