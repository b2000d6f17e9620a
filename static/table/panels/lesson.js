/** A lesson of the driving school: what it asks, and how it went. */

import { Icon, IconButton } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { signForms } from "../../lib/owner.js";
import { passedLessons, rememberPass } from "../../lib/remembered.js";
import { counted } from "../../lib/words.js";
import { html, useLayoutEffect } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { isGm, store } from "../state/store.js";

signForms();

/** @import {LessonView, Result} from "../../types.js" */

loadStyles("school");
loadStyles("result");

export function isUnbegun() {
  const { round, result, prompt } = store.view;
  return round === 1 && !result && prompt?.kind === "action";
}

/** In place of the turn order. @param {{lesson: LessonView, children: unknown}} props The menu's button. */
export function LessonHeading({ lesson, children }) {
  const { setting, round, result } = store.view;
  return html`<section class="lesson panel" aria-label="Lesson">
    <div class="row">
      ${children}
      <h1 class="grow">${lesson.number}. ${lesson.title}</h1>
      <p class="tally quiet"><b>Round ${result?.ending.rounds ?? round}</b> · Par ${lesson.par}</p>
      <${IconButton} icon="rotate-ccw" label="Start the lesson over" class="bare"
        disabled=${isUnbegun() || !isGm()} onClick=${() => send("again")} />
    </div>
    <p><b>${setting.goal}</b> ${lesson.rule}</p>
  </section>`;
}

/** @param {number} over */
const againstPar = (over) =>
  over ? `${counted(Math.abs(over), "round")} ${over > 0 ? "over" : "under"} par` : "on par";

/** @param {{lesson: LessonView, result: Result}} props */
export function LessonResult({ lesson: { key, par, next, advice }, result: { text, ending } }) {
  const { met, rounds } = ending;
  const best = Math.min(passedLessons()[key] ?? rounds, rounds);
  useLayoutEffect(() => void (met && isGm() && rememberPass(key, best)), []);
  const onward = met ? "primary" : "";
  return html`<section class="dock ending panel ${met ? "passed" : ""}" aria-label="Result">
    <div role="status">
      <h2><${Icon} name="flag" />${met ? `Passed, ${againstPar(rounds - par)}` : "Not this time"}</h2>
      ${!met && html`<p>${text}</p><p><b>Try this:</b> ${advice}</p>`}
      ${met && rounds > par && html`<p><b>To make par:</b> keep up speed where the way is clear. Hint shows where, each round.</p>`}
    </div>
    ${
      met &&
      html`<dl class="figures">
        <div><dt>Your rounds</dt><dd>${rounds}</dd></div>
        <div><dt>Par</dt><dd>${par}</dd></div>
        ${best < rounds && html`<div><dt>Your best</dt><dd>${best}</dd></div>`}
      </dl>`
    }
    ${
      isGm() &&
      html`<form class="options" method="post" action="/tables">
        <button type="button" class=${met ? "" : "primary"} onClick=${() => send("again")}>Again</button>
        ${
          next
            ? html`<button type="button" class=${onward} onClick=${() => send("take_lesson", { lesson: next })}>Next lesson</button>`
            : html`<button class=${onward} name="alone" value="chariot-race">Race three rivals</button>`
        }
      </form>`
    }
    <a href="/school">All lessons</a>
  </section>`;
}
