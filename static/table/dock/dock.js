/** The panel under the thumb: whatever the table is waiting for. */

import { lazy } from "../../lib/lazy.js";
import { isShortPhone } from "../../lib/screen-size.js";
import { swallow } from "../../lib/shield.js";
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { followAction, uncoverSubject } from "../stage/following.js";
import { isPressOutdated } from "../stage/presses.js";
import { begun } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { isAnswering, myPrompt, store } from "../state/store.js";
import { Actions } from "./actions.js";
import { Idle } from "./idle.js";

/** @type {Record<string, (props: never) => unknown>} */
const STAGES = {
  action: Actions,
  from_the_reins: lazy(() => import("./from-the-reins.js"), "FromTheReins"),
  path: lazy(() => import("./path.js"), "Path"),
  roll: lazy(() => import("./questions.js"), "Roll"),
  choice: lazy(() => import("./questions.js"), "Choice"),
  upper_hand: lazy(() => import("./upper-hand.js"), "UpperHand"),
  rest: lazy(() => import("./questions.js"), "Rest"),
  walk: lazy(() => import("./walk.js"), "Walk"),
};

const AdviceStrip = lazy(() => import("./advice.js"), "AdviceStrip");
const Casting = lazy(() => import("../powers/casting.js"), "Casting");
const Own = lazy(() => import("./own.js"), "Own");
const Banks = lazy(() => import("./banks.js"), "Banks");

/** @param {{ticker?: unknown}} props The log's latest line, where it has no room of its own. */
export function Dock({ ticker }) {
  const dock = useRef(/** @type {HTMLElement | null} */ (null));
  const prompt = myPrompt();
  // While she builds or marks squares, taps and keys do not answer the question.
  const building = begun("editing") ?? begun("marking");
  const [walk, target] = [begun("walking"), begun("targeting")];
  const casting = begun("casting");
  const strikes =
    prompt?.kind === "action" && target?.offers && store.view.things[target.sizing.target];
  const stage = strikes ? "from_the_reins" : prompt?.left ? "upper_hand" : prompt?.kind;
  const Stage = prompt && !building && !casting && STAGES[stage ?? ""];

  // The control that had the focus is gone with its stage, so the next stage's default takes it.
  function focusDefault() {
    const byKeyboard = !matchMedia("(pointer: coarse)").matches;
    const idle =
      document.activeElement === document.body || document.activeElement === dock.current;
    if (!byKeyboard || !idle) return;
    /** @type {HTMLElement | null | undefined} */
    const first = dock.current?.querySelector("[data-default]") ?? dock.current;
    first?.focus({ preventScroll: true });
  }
  useLayoutEffect(focusDefault, [
    prompt?.key,
    Boolean(walk),
    Boolean(walk?.measure),
    Boolean(target?.offers),
    Boolean(casting?.aimed?.offer),
  ]);

  const wasBuilding = useRef(false);
  useLayoutEffect(() => {
    if (wasBuilding.current && Stage) uncoverSubject();
    wasBuilding.current = Boolean(building);
  });

  // A stage that is fetched late takes its room from a board that is already framed.
  function onShown() {
    focusDefault();
    followAction();
  }

  // A gunner fires on her ship's turn, whoever drives it.
  const banks = store.view.prompt?.banks ?? [];
  const naval = Boolean(store.view.things[store.view.turn ?? ""]?.berth);
  const gunning = banks.some(
    ({ seat, why_not }) => seat && seat === store.view.seat && !(naval && why_not),
  );
  const armed =
    banks.length > 0 &&
    (Stage || gunning) &&
    !strikes &&
    !building &&
    !store.playing &&
    !store.replay;
  const turning = prompt?.kind === "path" && (store.plan ?? prompt.plan).may_turn;
  const proposed = Stage && store.view.help === "proposes";
  const advised = Stage && (proposed || store.advice);
  const states = [
    casting || strikes ? "asking-walk" : Stage ? `asking-${prompt.kind}` : "idle",
    store.view.seat && "seated",
    turning && "turning",
    Stage === STAGES.upper_hand && "upper-hand",
    (["water", "air"].includes(store.view.things[store.view.turn ?? ""]?.travels ?? "") ||
      banks.length > 0 ||
      isShortPhone()) &&
      "compact",
    prompt?.kind === "walk" && walker()?.powers?.length && "with-powers",
    armed && "armed",
    armed && begun("aiming") && "aiming",
    proposed && "proposed",
  ];
  const aiming = (walk && !walk.measure) || (target && !target.offers) || casting?.asking;
  const busy = Boolean(store.unconfirmed || aiming) || store.playing || store.revising > 0;
  /** A press that began before this question, or comes after its answer, does nothing.
   * @param {MouseEvent} event */
  const guard = (event) =>
    (Stage || casting) && (isAnswering() || (event.detail && isPressOutdated())) && swallow(event);
  return html`<section ref=${dock} tabindex="-1" aria-label="Your move" aria-busy=${busy}
    class="dock panel ${states.filter(Boolean).join(" ")}" onClickCapture=${guard}>
    ${advised && html`<${AdviceStrip} key=${`advice ${prompt.key}`} onShown=${followAction} />`}
    ${store.view.seat && !building && !advised && html`<${Own} ticker=${ticker} onShown=${followAction} />`}
    ${Stage ? html`<${Stage} key=${prompt.key} prompt=${prompt} onShown=${onShown} />` : !casting && html`<${Idle} />`}
    ${casting && html`<${Casting} />`}
    ${armed && html`<${Banks} banks=${banks} onShown=${followAction} />`}
  </section>`;
}
