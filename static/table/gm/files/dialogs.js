/** Opening a file at a table, and what follows from it. */

import { blockOf, bounds } from "../../../board/geometry.js";
import { Dialog } from "../../../lib/controls.js";
import { api } from "../../../lib/http.js";
import { html, useEffect, useState } from "../../../vendor/preact.js";
import { openPaste } from "../../paste/entries.js";
import { getCamera } from "../../stage/following.js";
import { wholeScene } from "../../stage/framing.js";
import { ownKey, tableId } from "../../state/connection.js";
import { putDown } from "../../state/interaction.js";
import { closeDialog, store, toast, update } from "../../state/store.js";
import { arm } from "../arm.js";
import { eraser } from "../eraser.js";
import { pickFile } from "./drops.js";
import { Exports } from "./exports.js";
import { LineUp } from "./line-up.js";
import { NO_ANSWER, problemOf } from "./problems.js";
import { ExtendWay, LayOut } from "./roads.js";
import { goToTable, LOOK_LATER, Upload } from "./upload.js";
import { Way } from "./way.js";

/** @import {Thing} from "../../../types.js" */
/** @import {BattleMap} from "../../stage/map.js" */
/** @import {Tool} from "../../state/interaction.js" */
/** @import {Opened, Ticket} from "./upload.js" */

const NOT_A_SCENE = /\.(png|jpe?g|webp|gif|avif|tiff?|\w*vtt|wideturn|zip)$/i;

/** @param {(props: never) => unknown} Content @param {object} [props] */
function show(Content, props) {
  const key = {};
  putDown();
  update({ dialog: () => html`<${Content} key=${key} ...${props} />`, replay: null });
}

export const showMap = () => show(MapDialog);
export const showExports = () => show(Exports);

/** @param {File} file */
export async function openFile(file) {
  if (NOT_A_SCENE.test(file.name) || !/json|text|^$/.test(file.type))
    show(Opening, { file, here: true });
  else if (await isProse(file)) openPaste({ file });
  else show(Where, { file });
}

/** A scene may be saved as text too. @param {File} file */
async function isProse(file) {
  if (!file.type.startsWith("text/") && !/\.(txt|text|md)$/i.test(file.name)) return false;
  const start = await file
    .slice(0, 1024)
    .text()
    .catch(() => "");
  return !/^[\s\0\ufffd]*(\{|\[[\s\0]*\{)/.test(start);
}

/** @typedef {{bring: string[], leave: string[], rested: boolean}} Company The GM's changes to who comes along. */

/** @param {File} file @param {Company} company */
export const openNextScene = (file, company) => show(Opening, { file, here: true, company });

/** @param {boolean} fresh Whether the map has just arrived. */
export function lineUp(fresh) {
  /** @param {BattleMap} map */
  async function onDone(map) {
    await api(`tables/${tableId}/map`, { method: "PUT", key: ownKey(), body: map });
    frame(map);
    show(MapDialog, { fresh });
  }
  show(() => {
    const { map } = store.view.setting;
    return map && html`<${LineUp} map=${map} onDone=${onDone} />`;
  });
}

/** @param {BattleMap} map */
const frame = ({ x, y, width, height }) => getCamera()?.frame(bounds([[x, y, width, height]], 1));

/** @param {{file: File}} props */
const Where = ({ file }) =>
  html`<${Dialog} title="Open a scene" onClose=${closeDialog}>
    <p class="file-name"><b>${file.name}</b></p>
    <div class="ways">
      <${Way} icon="plus" label="As a new table" hint="This table stays as it is."
        onClick=${() => show(Opening, { file })} />
      <${Way} icon="chevron-right" label="As the next scene" hint="The players’ pieces come along, wounds and all."
        onClick=${() => openNextScene(file, { bring: [], leave: [], rested: false })} />
      <${Way} icon="users" label="At this table" hint="It replaces the board; the players stay. Undo takes it back."
        onClick=${() => show(Opening, { file, here: true })} />
    </div>
  <//>`;

/** @param {Company} [company] @returns {Ticket} */
function newTicket(company) {
  const upload = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const query = Object.entries({ upload, since: String(store.view.revision) });
  const path = `tables/${tableId}/files?${new URLSearchParams(query)}`;
  async function cancel() {
    const reply = await api(path, { method: "DELETE", key: ownKey() });
    return reply.kind ? reply : null;
  }
  const { rested, ...changes } = company ?? { rested: false };
  const party = Object.entries(changes).flatMap(([how, ids]) => ids.map((id) => [how, id]));
  if (rested) party.push(["rested", ""]);
  return { query: company ? [...query, ["next", ""], ...party] : query, cancel };
}

/** @param {Ticket} ticket @param {File} file */
const abandon = (ticket, { name }) =>
  ticket.cancel().then(
    (opened) =>
      toast(opened ? `${name} had opened already. Undo takes it back.` : `${name} was not opened.`),
    () => toast(`${NO_ANSWER} ${name} may have opened. ${LOOK_LATER}`),
  );

/** @param {{file: File, here?: boolean, company?: Company}} props */
function Opening({ file, here, company }) {
  const [ticket] = useState(() => (here ? newTicket(company) : undefined));
  const [opened, setOpened] = useState(/** @type {Opened | null} */ (null));
  // The change itself comes over the socket, before or after the upload's answer.
  const arrived = opened && store.view.revision >= (opened.revision ?? 0);
  useEffect(() => {
    const { map } = store.view.setting;
    if (opened?.link) goToTable(opened);
    if (!arrived) return;
    if ((opened.kind === "map" || opened.guessed) && map) {
      frame(map);
      return opened.guessed ? lineUp(true) : show(MapDialog, { fresh: !opened.picture_only });
    }
    closeDialog();
    getCamera()?.frame(wholeScene());
  }, [opened, arrived]);
  return html`<${Upload} file=${file} path=${here ? `tables/${tableId}/files` : "files"} bearer=${ownKey()}
    ticket=${ticket} onAbandon=${ticket && (() => abandon(ticket, file))}
    onDone=${setOpened} onOther=${company ? (/** @type {File} */ other) => openNextScene(other, company) : openFile} onClose=${closeDialog} />`;
}

/** @type {Tool} */
const SOLID = {
  use: "block",
  label: "Drag over what is solid on the map.",
  command: (from, to) => ({ type: "build", block: blockOf(from, to), kind: "outline" }),
};

/** @param {Thing} thing */
const isPainted = ({ kind }) => kind === "outline";

const ERASER = eraser("Drag over painted solids to remove them.", isPainted);

/** @param {string} part */
const remove = (part) =>
  api(`tables/${tableId}/${part}`, { method: "DELETE", key: ownKey() }).then(
    ({ notes }) => notes?.length && toast(notes.join(" ")),
    (error) => {
      closeDialog();
      toast(problemOf(error));
    },
  );

/** @param {{fresh?: boolean}} props */
function MapDialog({ fresh }) {
  const { setting, things } = store.view;
  const { map, ground } = setting;
  const all = Object.values(things);
  const walls = all.filter(({ type }) => type === "wall").length;
  const covered = ground.length > 0 || all.some(({ type }) => type === "object");
  const choose = html`<${Way} icon="upload" label=${map ? "Choose another map" : "Choose a map"}
    hint="PNG, JPEG, WebP, GIF, AVIF, TIFF or Universal VTT. Or drop one anywhere on this page."
    onClick=${() => pickFile(openFile)} />
    <${Way} icon="dices" label="Lay out a town or a road" hint="From a seed, for a chase." onClick=${() => show(LayOut)} />
    <${ExtendWay} />`;
  if (!map) {
    return html`<${Dialog} title="Map" onClose=${closeDialog}>
      <p>Play on a map of your own. A Universal VTT file brings its grid, walls and doors along.</p>
      <div class="ways">${choose}</div>
    <//>`;
  }
  const size = [map.width, map.height].map((side) => Number(side.toFixed(2))).join(" × ");
  return html`<${Dialog} title="Map" onClose=${closeDialog}>
    <p>${size} squares${walls > 0 && `, with ${walls} walls and doors. Select one on the board to open, restyle or remove it`}.
      ${!map.image && " It has no picture yet: open one of the same shape, and it goes under the walls."}</p>
    ${
      fresh &&
      covered &&
      html`<div class="caution row">
        <p class="grow">The ground and objects from before lie on top of it.</p>
        <button onClick=${() => remove("scenery")}>Clear them</button>
      </div>`
    }
    <div class="ways">
      <${Way} icon="pencil" label="Paint what is solid" hint="Drag over houses and rocks. The picture shows through."
        onClick=${() => arm(SOLID, true)} />
      ${all.some(isPainted) && html`<${Way} icon="x" label="Erase painted solids" onClick=${() => arm(ERASER, true)} />`}
      ${map.image && html`<${Way} icon="scan" label="Line up the grid" onClick=${() => lineUp(false)} />`}
      ${choose}
      <${Way} icon="trash-2" label="Remove the map" onClick=${() => remove("map")} />
    </div>
    <button class="primary" onClick=${closeDialog}>Done</button>
  <//>`;
}
