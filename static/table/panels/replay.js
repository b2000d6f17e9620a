/** Scrubbing through the encounter. Only this browser sees it. */

import { IconButton, inputOf } from "../../lib/controls.js";
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { follow } from "../stage/following.js";
import { everything } from "../stage/framing.js";
import { perform } from "../stage/stage.js";
import { ask } from "../state/connection.js";
import { end } from "../state/interaction.js";
import { isCalled, store, toast, update } from "../state/store.js";

const BEAT = 450;
let wanted = 0;
let seeking = false;

/** Only the latest of a quick run of moments is fetched. @param {number} revision */
export async function seek(revision) {
  wanted = revision;
  if (seeking) return;
  seeking = true;
  do {
    revision = wanted;
    const { replay } = store;
    const reply = await ask("replay", { revision });
    if (!reply.ok) toast(reply.message);
    if (!reply.ok || replay !== store.replay) break;
    const next = replay?.later === reply.frame.revision;
    if (next) (await perform(replay.things, reply.frame.cues))?.();
    if (replay !== store.replay) break;
    const lines = next ? [...replay.lines, ...reply.frame.lines] : reply.frame.lines;
    end();
    update({ replay: { ...reply.frame, lines }, selected: null });
    if (!next) follow(everything());
  } while (wanted !== revision);
  seeking = false;
}

/** What she may know of the past changes with the table: a reveal is undone, or the goal changed. */
async function refresh() {
  const { replay } = store;
  const reply = replay && (await ask("replay", { revision: replay.revision }));
  if (!reply?.ok || !replay || replay.revision !== store.replay?.revision) return;
  const { things } = reply.frame;
  const gone = (/** @type {string} */ id) => id in replay.things && !(id in things);
  const lines = store.replay.lines.filter(({ about = [] }) => !about.some(gone));
  update({ replay: { ...reply.frame, lines } });
}

export function Replay() {
  const [running, setRunning] = useState(false);
  const slider = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { revision: at = 0, earlier = null, later = null } = store.replay ?? {};
  const { revision: last, started } = store.view;
  useEffect(() => void refresh(), [last]);
  useEffect(() => {
    if (slider.current && !seeking) slider.current.value = String(at);
    if (later === null) return setRunning(false);
    const timer = running ? setTimeout(() => seek(later), BEAT) : undefined;
    return () => clearTimeout(timer);
  }, [running, at]);
  return html`<section class="dock panel replay" aria-label="Replay">
    <div class="row">
      <h2 class="grow">Replay</h2>
      <b class="yours" role="alert">${isCalled() && "It is your turn."}</b>
      <button class="primary" onClick=${() => update({ replay: null, effects: [] })}>Back to the game</button>
    </div>
    <div class="row">
      <${IconButton} icon=${running ? "pause" : "play"} label=${running ? "Pause" : "Play"}
        disabled=${later === null} onClick=${() => setRunning(!running)} />
      <${IconButton} icon="chevron-left" label="Earlier" data-repeat disabled=${earlier === null} onClick=${() => seek(earlier ?? 0)} />
      <input ref=${slider} class="grow" type="range" min=${Math.min(started, at)} max=${last} defaultValue=${at} aria-label="Moment"
        onInput=${(/** @type {Event} */ event) => seek(Number(inputOf(event).value))} />
      <${IconButton} icon="chevron-right" label="Later" data-repeat disabled=${later === null} onClick=${() => seek(later ?? last)} />
    </div>
  </section>`;
}
