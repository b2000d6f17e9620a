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

/** Another vehicle brings its own figures. @param {string} vehicle */
const pickVehicle = (vehicle) =>
  change(() => ({ vehicle, width: null, length: null, team: null, hp: null, speed: null }), {
    edited: "vehicle",
    keepOld: true,
  });

/** Left to its default, the speed would follow these. */
const SWAY_SPEED = ["hp", "team", "width", "length"];

/** @param {string} name */
const set = (name) => (/** @type {string | number | null} */ value) =>
  change(
    ({ figures: { speed } }) => ({ ...(SWAY_SPEED.includes(name) && { speed }), [name]: value }),
    { edited: name },
  );

/** A control for one parameter, with any refusal under it. @param {{name: string, as: unknown}} props */
const Parameter = ({ name, as, ...rest }) =>
  html`<div>
    <${as} onChange=${set(name)} ...${rest} />
    ${lab.culprit === name && html`<p class="problem" role="alert">${lab.problem}</p>`}
  </div>`;

export function Vehicle() {
  const { setup, choices, figures } = lab.view;
  return html`<section class="panel stack" aria-labelledby="vehicle">
    <h2 id="vehicle">The vehicle</h2>
    <div class="pairs">
      <${Parameter} as=${Select} name="vehicle" label="Vehicle" value=${setup.vehicle}
        options=${choices.vehicles} onChange=${pickVehicle} />
      <${Parameter} as=${Select} name="team" label="Team" value=${figures.team} options=${named(choices.teams)} />
      <${Parameter} as=${Field} name="width" label="Width, in squares" value=${figures.width}
        min="1" max=${choices.longest} />
      <${Parameter} as=${Field} name="length" label="Length, in squares" value=${figures.length}
        min="1" max=${choices.longest} />
      <${Parameter} as=${Select} name="facing" label="Facing" value=${figures.facing} options=${named(choices.facings)} />
      <${Parameter} as=${Select} name="turn" label=${setup.tab === "turns" ? "Turn" : "Swerve"}
        value=${setup.turn} options=${named(choices.sides)} />
      <${Parameter} as=${Select} name="speed" label="Speed" value=${figures.speed}
        options=${choices.speeds.map((feet) => [feet, `${feet} ft`])} />
      <${Parameter} as=${Field} name="skill" label="Driver’s modifier" value=${setup.skill} />
      <${Parameter} as=${Field} name="hp" label="Hit points, of ${figures.max_hp}" value=${figures.hp}
        min="1" max=${figures.max_hp} />
    </div>
  </section>`;
}
