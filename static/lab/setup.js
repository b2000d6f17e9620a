/** The examples, and the vehicle's own figures. */

import { Field, Select } from "../lib/controls.js";
import { titled } from "../lib/words.js";
import { html } from "../vendor/preact.js";
import { change, lab, openPreset } from "./state.js";

/** @param {string[]} words */
const named = (words) => words.map((word) => [word, titled(word)]);

export function Examples() {
  const { setup, choices } = lab.view;
  const about = choices.presets.find(([key]) => key === setup.preset)?.[2];
  return html`<section class="panel stack" aria-labelledby="examples">
    <h2 id="examples">Examples</h2>
    <div class="pairs">
      ${choices.presets.map(
        ([key, name]) =>
          html`<button aria-pressed=${key === setup.preset} onClick=${() => openPreset(key)}>${name}</button>`,
      )}
    </div>
    ${about && setup.tab === "turns" && html`<p>${about}</p>`}
  </section>`;
}

export function Vehicle() {
  const { setup, choices, vehicle } = lab.view;
  /** @param {string} name @param {string[]} voided The figures that may no longer fit. */
  const set =
    (name, ...voided) =>
    (/** @type {string | number | null} */ value) =>
      change(() => ({
        ...Object.fromEntries(voided.map((other) => [other, null])),
        [name]: value,
      }));
  return html`<section class="panel stack" aria-labelledby="vehicle">
    <h2 id="vehicle">The vehicle</h2>
    <div class="pairs">
      <${Select} label="Vehicle" value=${setup.vehicle} options=${choices.vehicles}
        onChange=${set("vehicle", "width", "length", "team", "hp", "speed")} />
      <${Select} label="Team" value=${vehicle.pullers[0]?.kind ?? "none"} options=${named(choices.teams)}
        onChange=${set("team", "speed")} />
      <${Field} label="Width, in squares" value=${vehicle.width} min="1" max=${choices.longest}
        onChange=${set("width", "hp")} />
      <${Field} label="Length, in squares" value=${vehicle.length} min="1" max=${choices.longest}
        onChange=${set("length", "hp")} />
      <${Select} label="Facing" value=${vehicle.facing} options=${named(choices.facings)}
        onChange=${set("facing")} />
      <${Select} label=${setup.tab === "turns" ? "Turn" : "Swerve"} value=${setup.turn}
        options=${named(["left", "right"])} onChange=${set("turn")} />
      <${Select} label="Speed" value=${vehicle.speed} onChange=${set("speed")}
        options=${choices.speeds.map((feet) => [feet, `${feet} ft`])} />
      <${Field} label="Driver’s modifier" value=${setup.skill} onChange=${set("skill")} />
      <${Field} label="Hit points, of ${vehicle.max_hp}" value=${vehicle.hp} min="1" max=${vehicle.max_hp}
        onChange=${set("hp", "speed")} />
    </div>
  </section>`;
}
