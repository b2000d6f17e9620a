/** The log, and the "why?" behind each line. */

import { Dialog, Icon } from "../../lib/controls.js";
import { api } from "../../lib/http.js";
import { styled } from "../../lib/lazy.js";
import { signed } from "../../lib/words.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/preact.js";
import { loadEarlierLines, send } from "../state/connection.js";
import { closeDialog, store, toast, update } from "../state/store.js";

/** @import {Citation, Line, Sum} from "../../types.js" */

/** @type {Record<string, Citation> | undefined} */
let book;

/** @param {Line} line */
async function explain(line) {
  book ??= await api("rules").catch(() => void toast("The server is not answering."));
  const rules = new Set([line, ...(line.details ?? [])].map(({ rule }) => rule ?? ""));
  if (line.sums?.some(({ label }) => label === "DC") && line.tone) rules.add("check");
  const citations = [...rules].flatMap((rule) => book?.[rule] ?? []);
  update({ dialog: () => html`<${Why} line=${line} citations=${citations} />` });
}

/** @param {{line: Line, citations: Citation[]}} props */
const Why = ({ line, citations }) =>
  html`<${Dialog} title="Why?" onClose=${closeDialog}>
    ${(line.details ?? [line]).map(
      ({ text, sums = [] }) =>
        html`<p><b>${text}</b></p>
          ${sums.length > 0 && html`<div class="sums">${sums.map(SumTable)}</div>`}`,
    )}
    ${citations.map(
      ({ title, source, text, ruling }) =>
        html`<div class="citation">
          <h3>${title}</h3>
          <p>${text}</p>
          ${ruling && html`<p><b>Our ruling:</b> ${ruling}</p>`}
          <p class="quiet">${source}</p>
        </div>`,
    )}
    ${/turn$/.test(line.rule ?? "") && html`<a href="/lab" target="_blank">See turns drawn out in the lab</a>`}
  <//>`;

/** @param {Sum} sum */
const SumTable = ({ label, terms, total }) =>
  html`<dl>
    ${terms.map(([name, value], n) => html`<div><dt>${name}</dt><dd>${n ? signed(value) : value}</dd></div>`)}
    <div class="total"><dt>${label}</dt><dd>${total}</dd></div>
  </dl>`;

/** @param {Line} line */
export const WhyButton = (line) =>
  line.rule && html`<button class="why bare" onClick=${() => explain(line)}>why?</button>`;

/** @param {Line} line */
function Entry(line) {
  const text = line.details
    ? html`<details>
        <summary>${line.text}</summary>
        <ul>${line.details.map((detail) => html`<li><p>${detail.text}</p>${WhyButton(detail)}</li>`)}</ul>
      </details>`
    : html`<p>${line.text}</p>`;
  return html`<li key=${line} class="tone-${line.tone ?? "plain"} ${line.details ? "folded" : ""} ${line.undone ? "undone" : ""}">
    ${text}${line.undone && html`<span class="unseen">Undone.</span>`}${WhyButton(line)}
  </li>`;
}

/** Where this scene's lines begin. @param {Line[]} lines */
export const sceneStart = (lines) =>
  Math.max(lines.map(({ tone, undone }) => tone === "scene" && !undone).lastIndexOf(true), 0);

/** @param {{lines: Line[], goal: string, lacking: string, more: unknown}} props */
export function Log({ lines, goal, lacking, more }) {
  const log = useRef(/** @type {HTMLElement | null} */ (null));
  const [unfolded, unfold] = useState(false);
  const from = unfolded ? 0 : sceneStart(lines);
  // The round that would have come next was never played.
  const to = store.view.result && lines.at(-1)?.tone === "round" ? -1 : undefined;
  const entries = useMemo(
    () => html`<ol>${lines.slice(from, to).map(Entry)}</ol>`,
    [lines, from, to],
  );
  const toLatest = () => log.current?.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(toLatest, [lines.at(-1), from]);
  /** How far from the foot she was when earlier lines were asked for. */
  const fromFoot = useRef(0);
  useLayoutEffect(() => {
    if (fromFoot.current) log.current?.scrollTo(0, log.current.scrollHeight - fromFoot.current);
    fromFoot.current = 0;
  }, [lines[0]]);
  function lookBack() {
    const { scrollTop = 0, scrollHeight = 0 } = log.current ?? {};
    if (!more || from || scrollTop > 40 || fromFoot.current) return;
    fromFoot.current = scrollHeight - scrollTop;
    loadEarlierLines();
  }
  useLayoutEffect(() => {
    // It keeps to its latest line when a card takes its room, but not when a line is opened.
    let height = 0;
    const watcher = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.height < height) toLatest();
      height = contentRect.height;
    });
    if (log.current) watcher.observe(log.current);
    return () => watcher.disconnect();
  }, []);
  return html`${goal && html`<p class="goal"><${Icon} name="flag" /><span>${goal}${lacking && html` <span class="lacking">${lacking}</span>`}</span></p>`}
  <div class="log" role="log" aria-label="Log" tabindex="0" ref=${log} onScroll=${lookBack}>
    ${(from > 0 || more) && html`<button class="bare quiet" onClick=${from ? () => unfold(true) : loadEarlierLines}>${from ? "The scene before" : "Earlier lines"}</button>`}
    ${entries}
    ${!goal && !lines.length && html`<p class="quiet">Each roll and its reason will show here.</p>`}
  </div>`;
}

/** For the GM, just after a deed's own check. */
export function Overrule() {
  const { check: success, checked = "the last check" } = store.view.history ?? {};
  return (
    typeof success === "boolean" &&
    html`<button class="overrule bare quiet" onClick=${() => send("overrule", { success: !success })}>
      Make ${checked} a ${success ? "failure" : "success"}
    </button>`
  );
}

const talk = async () => (await styled(import("./talk.js"))).openTalk();

export const TalkButton = () =>
  html`<button class="overrule bare quiet" onClick=${talk}><${Icon} name="dices" />Roll or say…</button>`;
