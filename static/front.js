/** The front page: the encounters' pictures, and the GM's own place. */

import { Defs } from "./board/scenery.js";
import { Home } from "./home/home.js";
import { Picture } from "./home/picture.js";
import { watchSections } from "./lib/controls.js";
import { api } from "./lib/http.js";
import { signForms } from "./lib/owner.js";
import { keyToCarry } from "./lib/remembered.js";
import { html, render } from "./vendor/preact.js";

const shared = document.body.appendChild(document.createElement("div"));
render(html`<svg class="unseen" aria-hidden="true"><${Defs} /></svg>`, shared);
const place = /** @type {HTMLElement} */ (document.getElementById("own-tables"));
render(html`<${Home} playedHere=${"playedHere" in place.dataset} />`, place);

signForms();
watchSections();
for (const form of document.querySelectorAll("form[action='/tables']")) {
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: "home" });
  form.append(field);
  form.addEventListener("submit", () => {
    field.value = keyToCarry();
  });
}

api("samples").then((samples) => {
  for (const frame of document.querySelectorAll("[data-picture]")) {
    render(html`<${Picture} ...${samples[frame.getAttribute("data-picture") ?? ""]} />`, frame);
  }
});
