/** The table's page. */

import { watchSections } from "../lib/controls.js";
import { lazy, Reload, styled } from "../lib/lazy.js";
import { html, render, useEffect, useLayoutEffect, useState } from "../vendor/preact.js";
import { Layout } from "./panels/layout.js";
import { watchPastes } from "./paste/entries.js";
import { watchPortraits } from "./portraits/entries.js";
import { Board } from "./stage/board.js";
import { watchKeys } from "./stage/keys.js";
import { watchPresses } from "./stage/presses.js";
import { present } from "./stage/stage.js";
import { loadCatalogue } from "./state/catalogue.js";
import { connect } from "./state/connection.js";
import { watchPresence } from "./state/presence.js";
import { isReferee, onChange, store } from "./state/store.js";

/** @import {GmParts, SchoolParts} from "./panels/layout.js" */

const Barred = lazy(() => import("./seat/barred.js"), "Barred");

async function loadGm() {
  const [gm] = await Promise.all([styled(import("./gm/gm.js")), loadCatalogue()]);
  return gm;
}

function Page() {
  const [, redraw] = useState({});
  const [gm, setGm] = useState(/** @type {GmParts | null} */ (null));
  const [school, setSchool] = useState(/** @type {SchoolParts | null} */ (null));
  const [screen, setScreen] = useState(
    /** @type {typeof import("./panels/screen.js") | null} */ (null),
  );
  const [failure, setFailure] = useState(null);
  const { view, barred, dialog } = store;
  const referee = view && isReferee();
  useLayoutEffect(() => onChange(() => redraw({})), []);
  useEffect(() => {
    if (referee) loadGm().then(setGm, setFailure);
    if (view?.lesson) styled(import("./panels/lesson.js")).then(setSchool, setFailure);
    if (view?.role === "screen") styled(import("./panels/screen.js")).then(setScreen, setFailure);
  }, [view?.role, Boolean(view?.lesson)]);

  if (barred) return html`<${Barred} />`;
  if (
    !view ||
    (referee && !gm) ||
    (view.lesson && !school) ||
    (view.role === "screen" && !screen)
  ) {
    return html`<main class="notice panel"><h1>Opening the table…</h1>${failure && html`<${Reload} />`}</main>`;
  }
  return html`<main data-revision=${view.revision}>
    ${screen ? html`<${screen.Screen} />` : html`<${Layout} gm=${referee ? gm : null} school=${view.lesson && school} />`}
    <${Board} />
    ${dialog?.()}
  </main>`;
}

render(html`<${Page} />`, /** @type {HTMLElement} */ (document.getElementById("table")));
watchPresses();
watchSections();
watchKeys();
watchPastes();
watchPortraits();
watchPresence();
connect(present);
