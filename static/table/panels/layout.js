/** The panels around the board, for a GM or a player. */

import { Legend } from "../../board/marks.js";
import { IconButton, wholeNumbers } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { isPhone, isShortPhone } from "../../lib/screen-size.js";
import { apart } from "../../lib/words.js";
import { html, useEffect } from "../../vendor/preact.js";
import { Dock } from "../dock/dock.js";
import { followAction, getCamera, showEverything } from "../stage/following.js";
import { hasArrows } from "../stage/framing.js";
import { begin, begun, cardPreview } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { myPrompt, shown, store, update } from "../state/store.js";
import { goalText } from "./goal-text.js";
import { useHeadline } from "./headline.js";
import { Log, Overrule, TalkButton } from "./log.js";
import { FailedCheck, Notices, nextTouch, Task, useFailedCheck } from "./notices.js";
import { Order } from "./order.js";

const Card = lazy(() => import("./card.js"), "Card");
const EdgeArrows = lazy(() => import("../stage/edge-arrows.js"), "EdgeArrows");
const Wind = lazy(() => import("../stage/wind.js"), "Wind");
const Join = lazy(() => import("../seat/join.js"), "Join");
const Menu = lazy(() => import("./menu.js"), "Menu");
const ResultCard = lazy(() => import("./result.js"), "ResultCard");
const Replay = lazy(() => import("./replay.js"), "Replay");

const openJoin = () => update({ replay: null, dialog: () => html`<${Join} />` });

/** @typedef {typeof import("../gm/gm.js")} GmParts Loaded for the GM alone. */
/** @typedef {typeof import("./lesson.js")} SchoolParts Loaded for a lesson alone. */

/** @param {{gm: GmParts | null, school: SchoolParts | null}} props */
export function Layout({ gm, school }) {
  const { view, replay, logOpen, plan } = store;
  const preview = cardPreview();
  const selected = !replay && view.things[store.selected ?? ""];
  const { lines } = shown();
  const ended = view.result && view.result !== store.seenResult;
  const guest = view.role === "guest";
  useEffect(() => void (guest && openJoin()), [guest]);
  const menu = () => html`<${Menu}>${gm && !replay && html`<${gm.MenuEntries} />`}<//>`;
  const menuButton = html`<${IconButton} icon="menu" label="Menu" class="bare" onClick=${() => update({ dialog: menu })} />`;
  const Result = school?.LessonResult ?? ResultCard;
  // A lesson's heading says all that there is to say, and a phone needs the room.
  const unbegun = school?.isUnbegun();
  const played = lines.some(({ rule }) => rule);
  const goal = goalText(shown());
  const failed = useFailedCheck();
  const headline = useHeadline(failed ? lines.filter((line) => line !== failed) : lines);
  const latest = played ? headline : goal;
  const ticker = html`<button class="ticker bare" aria-expanded=${logOpen} onClick=${() => update({ logOpen: !logOpen })}>
    <b>${logOpen ? "Close the log" : played ? "Log" : "Goal"}</b><span>${!logOpen && latest && wholeNumbers(latest)}</span>
  </button>`;
  // A driver's cards leave a phone one row for the log, her news and her hit points, and a die's
  // faces leave none. On a short phone, no question does.
  const prompt = myPrompt();
  const asked = !replay && !ended && prompt?.kind;
  const crowded = asked && (isShortPhone() || ["action", "roll"].includes(asked));
  const docked = isPhone() && view.seat && crowded && !logOpen && !ended;
  const floating =
    isShortPhone() && !(docked || logOpen) && asked === "action" && Boolean(prompt?.banks?.length);
  const preparing = view.preparing && !replay;
  const setting = preparing && gm && !begun("marking");
  // In preparation it keeps off the board: where the turn order will be, or in place of a phone's bar.
  const task = setting && html`<div class="task" role="status"><${Task} /></div>`;
  const barred = task && isPhone() && nextTouch();
  const { wind, rules } = shown().setting.options;
  const windy = wind || rules === "naval";
  const states = [
    windy && "with-wind",
    selected && "with-card",
    logOpen && "with-log",
    docked && "docked-log",
    floating && "floating-log",
    school && "at-school",
    asked === "path" && "drawing-path",
    prompt?.kind === "path" && (store.plan ?? prompt.plan).targets.length > 1 && "in-peril",
    asked && (store.advice || view.help === "proposes") && "advised",
  ];
  return html`<div class="panels ${states.filter(Boolean).join(" ")}">
    <div class="top">
      ${
        school
          ? html`<${school.LessonHeading} lesson=${view.lesson}>${menuButton}<//>`
          : html`<div class="title panel">${menuButton}<h1>${view.name}</h1>${preparing && gm && html`<${gm.RenameButton} />`}</div>${!preparing && html`<${Order} />`}`
      }
      ${!isPhone() && task}
      ${gm && !replay && html`<${gm.TopButtons} />`}
      ${guest && !store.joining && html`<button class="primary" onClick=${openJoin}>Join</button>`}
    </div>
    ${gm && !replay && html`<${gm.Tools} />`}
    <div class="clearing">
      <${Notices} taskApart=${task}><${FailedCheck} line=${failed} />${gm && !replay && html`<${gm.Requests} />`}<//>
      ${(plan ? plan.distance > 0 : preview) && !replay && html`<${Legend} />`}
      ${isPhone() && !replay && !ended && !selected && !floating && html`<${Gaps} />`}
      ${hasArrows() && !replay && html`<${EdgeArrows} />`}
      ${windy && html`<${Wind} />`}
      <${ViewButtons} />
    </div>
    ${replay ? html`<${Replay} />` : ended ? html`<${Result} result=${view.result} lesson=${view.lesson} gm=${gm} onShown=${followAction} />` : !barred && html`<${setting ? gm.Preparing : Dock} ticker=${docked && latest && ticker} />`}
    ${isPhone() && task}
    <div class="side">
      ${selected && html`<${Card} thing=${selected} setup=${gm && preparing && html`<${gm.CardSetup} key=${selected.id} thing=${selected} />`}>${gm && html`<${gm.CardControls} key=${selected.id} thing=${selected} />`}<//>`}
      <section class="log-panel panel ${logOpen ? "open" : ""} ${lines.length ? "written" : ""} ${preview || begun("targeting")?.offers || !latest ? "unwanted" : ""}" hidden=${unbegun || (setting && !lines.length)} aria-label="What happened">
        ${!docked && ticker}
        <${Log} key=${logOpen} lines=${lines} goal=${!school && goal} lacking=${!replay && view.outstanding} more=${!replay && view.earlier} />
        <div class="under-log">
          ${gm && !replay && html`<${Overrule} />`}
          ${(gm || view.seat) && !replay && !selected && html`<${TalkButton} />`}
        </div>
      </section>
    </div>
  </div>`;
}

/** A phone's turn strip has no room for them. On foot, the dock has her own ranges instead. */
function Gaps() {
  const { gaps, things } = store.view;
  const nearest = Object.entries(gaps)
    .sort(([, a], [, b]) => a - b)
    .slice(0, 3);
  return (
    nearest.length > 0 &&
    !(store.plan || cardPreview() || walker() || myPrompt()?.kind === "roll") &&
    html`<ul class="legend panel" aria-label="Gaps">
      ${nearest.map(([id, feet]) => html`<li>${things[id]?.name} <b>${apart(feet, `gap ${feet} ft`)}</b></li>`)}
    </ul>`
  );
}

const ViewButtons = () =>
  html`<div class="view-buttons panel">
    <${IconButton} icon="plus" label="Zoom in" data-repeat class="bare by-mouse" onClick=${() => getCamera()?.zoomBy(1.3)} />
    <${IconButton} icon="minus" label="Zoom out" data-repeat class="bare by-mouse" onClick=${() => getCamera()?.zoomBy(1 / 1.3)} />
    <${IconButton} icon="scan" label="Show everything" class="bare" onClick=${showEverything} />
    <${IconButton} icon="crosshair" label="Point something out" class="bare" disabled=${Boolean(store.replay)}
      onClick=${() => begin({ kind: "pointing" })} />
  </div>`;
