/** The front page opens a map, a scene or an exported table as a new table. */

import { Dialog, Icon } from "./lib/controls.js";
import { styled } from "./lib/lazy.js";
import { pickFile, watchDrops } from "./table/gm/files/drops.js";
import { NOT_LOADED } from "./table/gm/files/problems.js";
import { html, render } from "./vendor/preact.js";

/** @param {unknown} [dialog] */
const draw = (dialog) =>
  render(
    html`<button title="A map, a scene or an exported table" onClick=${() => pickFile(open)}>
        <${Icon} name="upload" />Open a map or file
      </button>
      ${dialog}`,
    /** @type {HTMLElement} */ (document.getElementById("open-file")),
  );

/** @param {File} file */
async function open(file) {
  const loaded = await styled(import("./table/gm/files/upload.js")).catch(() => null);
  if (!loaded) {
    return draw(html`<${Dialog} title="That file did not open" onClose=${() => draw()}>
      <p class="problem" role="alert">${NOT_LOADED}</p>
    <//>`);
  }
  const { Upload, goToTable } = loaded;
  /** The dialog must not be waiting when she comes back. @param {Parameters<typeof goToTable>[0]} opened */
  function onDone(opened) {
    draw();
    goToTable(opened);
  }
  draw(
    html`<${Upload} key=${{}} file=${file} path="files" onDone=${onDone} onOther=${open} onClose=${() => draw()} />`,
  );
}

draw();
watchDrops(open);
