/** The ways to the GM's file dialogs, which are fetched when first needed. */

import { Icon } from "../../../lib/controls.js";
import { styled } from "../../../lib/lazy.js";
import { recall, remember } from "../../../lib/remembered.js";
import { html } from "../../../vendor/preact.js";
import { closeDialog, toast } from "../../state/store.js";
import { pickFile, watchDrops } from "./drops.js";
import { NOT_LOADED } from "./problems.js";

const dialogs = () =>
  styled(import("./dialogs.js")).catch(() => {
    closeDialog();
    toast(NOT_LOADED);
  });

/** @param {File} file */
const open = async (file) => (await dialogs())?.openFile(file);
const map = async () => (await dialogs())?.showMap();
const exports = async () => (await dialogs())?.showExports();

watchDrops(open);
if (recall("line up", "") === location.pathname) {
  remember("line up", null);
  dialogs().then((loaded) => loaded?.lineUp(true));
}

export const FileEntries = () =>
  html`<button onClick=${() => pickFile(open)}><${Icon} name="upload" />Open a map or file</button>
    <button onClick=${exports}><${Icon} name="download" />Export</button>`;

export const MapButton = () =>
  html`<button class="bare" onClick=${map}>
    <span class="row" style=${{ fontSize: "1.35rem" }}><${Icon} name="map" /></span>Map
  </button>`;
