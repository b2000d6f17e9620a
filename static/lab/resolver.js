/** Takes the walk's place while a wide turn's contacts are resolved. */

import { Icon, IconButton } from "../lib/controls.js";
import { html, useLayoutEffect, useRef } from "../vendor/preact.js";
import { lab, resolve, startOver, tryPlace } from "./state.js";

/** @import {TurnResolution} from "../types.js" */

export const resolveNext = () =>
  resolve(({ setup, resolution }) => ({
    resolved: Math.min(setup.resolved + 1, resolution?.queue.length ?? 0),
  }));

const takeBack = () =>
  resolve(({ setup }) => ({
    resolved: Math.max(setup.resolved - (setup.rest ? 0 : 1), 0),
    rest: null,
  }));

/** @param {TurnResolution} resolution */
function whatNext({ queue, contacts, places, ending }) {
  const latest = contacts[contacts.length - 1].text;
  if (places.length) {
    const { pose } = places[lab.place];
    return {
      heading: "The resting place",
      sentence: `${latest} The GM picks where it stops: here, facing ${pose[2]} (place ${lab.place + 1} of ${places.length})?`,
      action: "Rest here",
      act: () => resolve(() => ({ rest: pose.join(":") })),
    };
  }
  if (ending.length) {
    const sentence = [...(lab.view.setup.rest ? [] : [latest]), ...ending].join(" ");
    return { heading: "The turn is over", sentence, action: "Resolve next" };
  }
  const count = `${contacts.length} of ${queue.length}`;
  return {
    count,
    heading: "One at a time",
    sentence: latest,
    action: "Resolve next",
    act: resolveNext,
  };
}

/** @param {TurnResolution} resolution */
export function Resolver(resolution) {
  const { count, heading, sentence, action, act } = whatNext(resolution);
  const { places } = resolution;
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, []);
  const another = () => tryPlace((lab.place + 1) % places.length);
  // Start over keeps out of the row of buttons, where a second tap would land on it.
  return html`<section class="walk panel" aria-label="Resolving">
    <div class="words">
      <div class="row">
        <h2>${count && html`<span class="count">${count}</span> `}${heading}</h2>
        <button class="bare" onClick=${startOver}><${Icon} name="rotate-ccw" />Start over</button>
      </div>
      <p aria-live="polite">${sentence}</p>
    </div>
    <div class="row turner">
      <${IconButton} icon="chevron-left" label="Back" onClick=${takeBack} />
      ${places.length > 1 && html`<button onClick=${another}>Elsewhere</button>`}
      <button class="primary grow" ref=${main} aria-disabled=${!act} onClick=${act}>
        ${action}${act === resolveNext && html`<${Icon} name="dices" />`}
      </button>
    </div>
  </section>`;
}
