/** A creature's portrait, and for the GM her colour and face. */

import { OWNER_COLOURS } from "../../art/palette.js";
import { Portrait } from "../../board/scenery.js";
import { Dialog, Icon, inputOf } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { Problem } from "../../lib/refusals.js";
import { plain, titled } from "../../lib/words.js";
import { FIGURES, MORE_FIGURES } from "../../vendor/figures.js";
import { html, useRef, useState } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { closeDialog, isGm, isMine, store, update } from "../state/store.js";
import { sendPortrait } from "./sending.js";

/** @import {Fields, Thing} from "../../types.js" */

loadStyles("identity");

/** The picture at the head of a card. @param {{thing: Thing}} props */
export function CardPicture({ thing }) {
  const picture = html`<${Portrait} thing=${thing} />`;
  if (thing.type !== "creature" || !isMine(thing)) return picture;
  const open = () => update({ dialog: () => html`<${Picturing} id=${thing.id} />` });
  return html`<button class="bare own-picture" aria-label="Change the picture" title="Change the picture" onClick=${open}>${picture}<${Icon} name="pencil" /></button>`;
}

/** @param {{id: string}} props */
function Picturing({ id }) {
  const thing = store.view.things[id];
  const [[problem, setProblem], [busy, setBusy]] = [useState(""), useState(false)];
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {File | null} file */
  async function set(file) {
    setBusy(true);
    setProblem(await sendPortrait(thing, file));
    setBusy(false);
  }
  /** @param {Event} event */
  function picked(event) {
    const [file] = inputOf(event).files ?? [];
    if (file) set(file);
    inputOf(event).value = "";
  }
  return html`<${Dialog} class="picturing" title=${thing?.name ?? "Picture"} onClose=${closeDialog}>
    ${
      thing &&
      html`<div class="row">
          <${Portrait} thing=${plainly(thing)} />
          <div class="stack grow">
            <input ref=${picker} type="file" accept="image/*" hidden onChange=${picked} />
            <button class="primary" aria-busy=${busy} disabled=${busy} onClick=${() => picker.current?.click()}>Pick a picture</button>
            ${thing.portrait_name && html`<button disabled=${busy} onClick=${() => set(null)}>Take it away</button>`}
          </div>
        </div>
        <${Problem} text=${problem} />
        ${isGm() && html`<${Choices} thing=${thing} />`}`
    }
  <//>`;
}

/** Without what play has done to her. @param {Thing} thing @param {object} [fields] */
const plainly = (thing, fields) => ({ ...thing, state: "sound", marks: [], ...fields });

/** @param {{thing: Thing}} props */
function Choices({ thing }) {
  const [opened, setOpened] = useState(false);
  /** @param {"colour" | "kind"} field @param {string} word */
  function choice(field, word) {
    /** @type {Fields} */
    const fields = { [field]: word };
    return html`<button class="bare" aria-label=${titled(plain(word))} title=${titled(plain(word))}
      aria-pressed=${thing[field] === word} onClick=${() => send("edit", { id: thing.id, fields })}>
      <${Portrait} thing=${plainly(thing, { ...fields, portrait_name: "" })} />
    </button>`;
  }
  const kinds = [...Object.keys(FIGURES), ...MORE_FIGURES];
  return html`<div class="likenesses" role="group" aria-label="Colour">
      ${Object.keys(OWNER_COLOURS).map((colour) => choice("colour", colour))}
    </div>
    <details onToggle=${() => setOpened(true)}>
      <summary>Another face</summary>
      <div class="likenesses" role="group" aria-label="Face">${opened && kinds.map((kind) => choice("kind", kind))}</div>
    </details>`;
}
