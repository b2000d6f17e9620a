/** The lab's page. */

import { Defs } from "../board/scenery.js";
import { Icon, IconButton } from "../lib/controls.js";
import { isOwner, signForms } from "../lib/owner.js";
import { html, render, useState } from "../vendor/preact.js";
import { Examples, Vehicle } from "./setup.js";
import { download, watchPrinting } from "./sheet.js";
import { Diagrams, Legend, Walk } from "./stage.js";
import { dismiss, keepInUrl, lab, openTab, query, root, settled } from "./state.js";
import { Things } from "./things.js";

const TABS = { turns: "Turns", swerves: "Swerves and slides" };

let mayPlay = !("shared" in root.dataset);
if (!mayPlay) {
  isOwner().then((owner) => {
    mayPlay = owner;
    lab.redraw();
  });
}
signForms();

/** Waits for a figure that she has only just typed. @param {SubmitEvent} event */
async function play(event) {
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  if (!lab.waiting) return;
  event.preventDefault();
  await settled();
  if (lab.problem) return;
  form.action = `/lab/table?${query()}`;
  form.submit();
}

const Problem = () =>
  html`<div class="problem panel row">
    <p class="grow" role="alert">${lab.problem}</p>
    <${IconButton} class="bare" icon="x" label="Dismiss" onClick=${dismiss} />
  </div>`;

const Actions = () =>
  html`<form class="row actions" method="post" action="/lab/table?${query()}" onSubmit=${play}>
    <button type="button" onClick=${download}><${Icon} name="download" />Download SVG</button>
    <button type="button" onClick=${() => print()}><${Icon} name="printer" />Print</button>
    ${mayPlay && html`<button><${Icon} name="play" />Play this</button>`}
  </form>`;

function Page() {
  const [, redraw] = useState({});
  lab.redraw = () => redraw({});
  return html`<main class="lab" aria-busy=${lab.waiting > 0}>
    <svg class="unseen" aria-hidden="true"><${Defs} /></svg>
    <div class="row top">
      <a class="button bare icon-only" href="/">
        <img src=${root.dataset.icon} alt="Wideturn’s front page" width="32" height="32" />
      </a>
      <h1>The wide-turn lab</h1>
      <div class="tabs" role="group" aria-label="Lesson">
        ${Object.entries(TABS).map(
          ([tab, name]) =>
            html`<button aria-pressed=${tab === lab.view.setup.tab}
              onClick=${() => openTab(tab)}>${name}</button>`,
        )}
      </div>
    </div>
    <${Diagrams} />
    <${Legend} />
    <${Walk} />
    <div class="side stack"><${Examples} /><${Things} /><${Vehicle} /></div>
    <${Actions} />
    ${lab.problem && !lab.culprit && html`<${Problem} />`}
  </main>`;
}

// The server may have thrown dice for this first picture.
if (lab.view.setup.resolved) keepInUrl();
watchPrinting();
render(html`<${Page} />`, root);
