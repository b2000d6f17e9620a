/** The table's page. */

import { lazy, Reload, styled } from "../lib/lazy.js";
import { html, render, useEffect, useLayoutEffect, useState } from "../vendor/preact.js";
import { Board } from "./board.js";
import { loadCatalogue } from "./catalogue.js";
import { connect } from "./connection.js";
import { watchKeys } from "./keys.js";
import { Layout } from "./layout.js";
import { watchPastes } from "./paste/entries.js";
import { watchPresence } from "./presence.js";
import { watchPresses } from "./presses.js";
import { present } from "./stage.js";
import { isReferee, onChange, store } from "./store.js";

/** @import {GmParts, SchoolParts} from "./layout.js" */

const Barred = lazy(() => import("./barred.js"), "Barred");

async function loadGm() {
  const [gm] = await Promise.all([styled(import("./gm/gm.js")), loadCatalogue()]);
  return gm;
}

function Page() {
  const [, redraw] = useState({});
  const [gm, setGm] = useState(/** @type {GmParts | null} */ (null));
  const [school, setSchool] = useState(/** @type {SchoolParts | null} */ (null));
  const [screen, setScreen] = useState(/** @type {typeof import("./screen.js") | null} */ (null));
  const [failure, setFailure] = useState(null);
  const { view, barred, dialog } = store;
  const referee = view && isReferee();
  useLayoutEffect(() => onChange(() => redraw({})), []);
  useEffect(() => {
    if (referee) loadGm().then(setGm, setFailure);
    if (view?.lesson) styled(import("./lesson.js")).then(setSchool, setFailure);
    if (view?.role === "screen") styled(import("./screen.js")).then(setScreen, setFailure);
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
watchKeys();
watchPastes();
watchPresence();
connect(present);
