/** What floats over the board for a moment: the die, a refusal, the state of the connection. */

import { Icon, IconButton } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { useOutageAdvice } from "../seat/outage.js";
import { begun, interaction, putDown, toolInHand } from "../state/interaction.js";
import { isAsked, isMine, store, update } from "../state/store.js";
import { moveDie, useAside } from "./stepping-aside.js";

/** @import {Line} from "../../types.js" */

const RulerNotice = lazy(() => import("../stage/ruler.js"), "RulerNotice");

/** Of the GM's pieces, players get no total and no DC. @param {import("../../types.js").Cue} cue */
function verdict({ success, text, total, dc, defence = "DC" }) {
  const against = dc === undefined ? "" : ` against ${defence} ${dc}`;
  const word = text ?? (success ? "Success" : "Failure");
  // Without the total, "14, hit against AC 15" would look wrong.
  if (typeof total !== "number") return word;
  // A bare number after "Hit" would read as damage.
  return against ? `${word}: ${total}${against}` : `${word} with a total of ${total}`;
}

/** @param {{dice: import("../../types.js").Cue}} props */
function Die({ dice }) {
  const own = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // Notices come, and the view moves, while it shows.
    const look = () => own.current && moveDie(own.current, dice.id);
    const frame = requestAnimationFrame(look);
    const timer = setInterval(look, 200);
    return () => {
      cancelAnimationFrame(frame);
      clearInterval(timer);
    };
  }, []);
  return html`<div class="dice panel ${dice.success ? "good" : "bad"}" ref=${own} aria-hidden="true">
    <span class="die"><b>${dice.die}</b></span>
    <span>
      ${store.view.things[dice.id]?.name}
      <strong>${verdict(dice)}</strong>
    </span>
  </div>`;
}

/** What her next touch on the board is for, if the dock does not say. */
export function nextTouch() {
  const tool = toolInHand();
  if (begun("pointing")) return "Tap the board to point it out to everyone.";
  const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  if (tool?.use !== "add") return tool?.label;
  let more = 0;
  for (let later = tool.next; later?.use === "add"; later = later.next) more++;
  return `${verb} the board to place ${tool.thing.name}${more ? `, and then ${more} more` : ""}.`;
}

export function Task() {
  const task = nextTouch();
  return task && html`<p class="toast">${task} <button onClick=${putDown}>Done</button></p>`;
}

/** What the goal still lacks, for a moment each time that play changes it. */
function GoalNews() {
  const { outstanding, preparing } = store.view;
  const [news, setNews] = useState("");
  const was = useRef({ outstanding, preparing });
  useEffect(() => {
    const changed = outstanding !== was.current.outstanding && !was.current.preparing;
    was.current = { outstanding, preparing };
    setNews(changed && !(preparing || store.view.as_won) ? outstanding : "");
    const timer = setTimeout(() => setNews(""), 7000);
    return () => clearTimeout(timer);
  }, [outstanding, preparing]);
  return news && !store.fanfare && html`<p class="toast news"><${Icon} name="flag" />${news}</p>`;
}

/** A short phone may have no room for the log, so one who plays alone could miss her hero's fall. */
function Fallen() {
  const heroes = Object.values(store.view.things).filter((one) => isMine(one) && !one.npc);
  const down = heroes.filter(({ state }) => ["dying", "stable", "dead"].includes(state));
  const [news, setNews] = useState("");
  const ids = down.map(({ id }) => id);
  const was = useRef(ids);
  useEffect(() => {
    const fresh = down.filter(({ id }) => !was.current.includes(id));
    was.current = ids;
    setNews(fresh.map(({ name, state }) => `${name} is ${state}.`).join(" "));
    const timer = setTimeout(() => setNews(""), 7000);
    return () => clearTimeout(timer);
  }, [ids.join()]);
  return (
    news && isPhone() && html`<p class="toast news"><${Icon} name="triangle-alert" />${news}</p>`
  );
}

/** Of the lines with a roll, only those of such a check are bad. @param {Line} line */
function isFailure({ details, ...line }) {
  const { tone, sums } = details?.[0] ?? line;
  return tone === "bad" && sums;
}

/** @param {Line} [line] */
const isOnTheDie = (line) => Boolean(line && store.dice && store.dice.id === line.about?.[0]);

/** Her own failed driving check, which the rivals' moves would bury in the log.
 * It stays while the rivals move, and then until she goes on or has had time to read it. */
export function useFailedCheck() {
  const { view, playing, unconfirmed, begun } = store;
  const [failed, setFailed] = useState(/** @type {Line | undefined} */ (undefined));
  const asked = useRef({ revision: 0, turn: view.turn });
  useEffect(() => {
    if (unconfirmed || begun) setFailed(undefined);
  }, [unconfirmed, begun]);
  useEffect(() => {
    const { revision, turn } = asked.current;
    const fresh = revision ? view.lines.filter((one) => (one.revision ?? 0) > revision) : [];
    const found = fresh.find((one) => one.about?.[0] === turn && isFailure(one));
    if (found) setFailed(found);
    asked.current = { revision: isAsked() ? view.revision : 0, turn: view.turn };
  }, [view.revision, isAsked()]);
  const waiting = playing || view.help === "plays" || isOnTheDie(failed);
  useEffect(() => {
    const timer = waiting ? 0 : setTimeout(() => setFailed(undefined), 7000);
    return () => clearTimeout(timer);
  }, [failed, waiting]);
  return view.result ? undefined : failed;
}

/** It takes over from the die. @param {{line?: Line}} props */
export const FailedCheck = ({ line }) =>
  line && !isOnTheDie(line) && html`<p class="toast news failed">${line.text}</p>`;

/** @param {{taskApart?: unknown, children?: unknown}} props The GM’s own go in as children. */
export function Notices({ taskApart, children }) {
  const { dice, toast, connected, unconfirmed, goHeld } = store;
  const advice = useOutageAdvice();
  const own = useAside();
  const trouble =
    (unconfirmed === "overdue" &&
      "Not confirmed yet. It will be done once, when the server answers.") ||
    (goHeld && "Go is waiting for your change to the path to reach the server.") ||
    (!connected && !store.joining && "Connection lost. Trying again…");
  return html`<div class="notices" ref=${own}>
    <div role="status">
      ${trouble && html`<p class="toast trouble"><${Icon} name="wifi-off" />${trouble} ${advice}</p>`}
      ${!taskApart && html`<${Task} />`}
      ${interaction().kind === "measuring" && html`<${RulerNotice} />`}
      <${GoalNews} /><${Fallen} />
      ${children}
    </div>
    ${store.fanfare && html`<p class="fanfare" aria-hidden="true"><${Icon} name="flag" />${store.fanfare}</p>`}
    <div role="alert">
      ${
        toast &&
        html`<p class="toast refusal">${toast}
          <${IconButton} icon="x" label="Dismiss" class="bare" onClick=${() => update({ toast: null })} />
        </p>`
      }
    </div>
  </div>
    ${dice && !store.fanfare && html`<${Die} key=${dice} dice=${dice} />`}`;
}
