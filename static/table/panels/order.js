/** The turn order. */

import { CreatureArt } from "../../art/creature.js";
import { ownerColour, SQUARE } from "../../art/palette.js";
import { SideRing, sidesAmong } from "../../art/sides.js";
import { Art } from "../../board/scenery.js";
import { Icon } from "../../lib/controls.js";
import { isPhone } from "../../lib/screen-size.js";
import { apart, ordinal } from "../../lib/words.js";
import { html, useEffect, useRef } from "../../vendor/preact.js";
import { follow } from "../stage/following.js";
import { send } from "../state/connection.js";
import { select } from "../state/interaction.js";
import { isMine, shown, store, turnShown } from "../state/store.js";

/** @import {Thing, TurnView} from "../../types.js" */

/** The letters of a name that fit on one line of a small phone. */
const SHORT = 11;

export function Order() {
  const { order, round, turn } = shown();
  const current = store.replay ? turn : store.view.result ? null : turnShown()?.key;
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const list = /** @type {HTMLElement} */ (strip.current);
    let frame = 0;
    function toCurrent() {
      const slot = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
      const slots = /** @type {HTMLElement[]} */ ([...list.children]);
      for (const one of slots) one.style.marginRight = "";
      list.scrollLeft = slot?.offsetLeft ?? 0;
      if (!(slot && isPhone())) return;
      // Near its end the strip stops short, which would leave a sliver of an earlier turn.
      const { style } = slots[slots.length - 1];
      const whole = slots.find((one) => one.offsetLeft >= list.scrollLeft - 1) ?? slot;
      style.marginRight = `${Math.max(whole.offsetLeft - list.scrollLeft, 0)}px`;
      list.scrollLeft = whole.offsetLeft;
    }
    /** Names give way to initials before any turn goes out of sight. A phone always has those. */
    function fit() {
      if (isPhone()) return;
      const slots = [...list.children];
      const now = Math.max(
        slots.findIndex((one) => one.matches("[aria-current]")),
        0,
      );
      const coming = [...slots.slice(now), ...slots.slice(0, now)];
      for (const one of slots) one.toggleAttribute("data-tight", one.matches(".lesser"));
      // The next to play get theirs back first.
      for (const one of coming.filter((slot) => slot.matches(".lesser"))) {
        one.removeAttribute("data-tight");
        if (one.toggleAttribute("data-tight", list.scrollWidth > list.clientWidth + 1)) break;
      }
      toCurrent();
    }
    // It also reports at once. A slot grows when it gains a note, and pushes the later ones along.
    const sizes = new ResizeObserver(() => {
      toCurrent();
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(fit);
    });
    for (const part of [list, ...list.children]) sizes.observe(part);
    addEventListener("resize", fit);
    return () => {
      sizes.disconnect();
      cancelAnimationFrame(frame);
      removeEventListener("resize", fit);
    };
  }, [current, round, String(order.map(({ key }) => key))]);
  /** A mouse has no other way to the turns that do not fit. @param {WheelEvent} event */
  const roll = (event) => strip.current?.scrollBy(event.deltaY, 0);
  const initials = initialsApart(order);
  return html`<section class="order panel" aria-label="Turn order" onWheel=${roll}>
    <b class="round">${store.view.result && !store.replay ? "Ended" : html`R<span>ound </span>${round}`}</b>
    <ol ref=${strip}>${order.map((one) => html`<${Slot} key=${one.key} turn=${one} initials=${initials.get(one.name)} current=${one.key === current} />`)}</ol>
  </section>`;
}

/** Such as TR for Tamsin Reed, Ta for Tamsin, and G2 for Goblin 2. @param {string} name */
function initialsOf(name) {
  const [first = "", ...rest] =
    name.replace(/ group\b.*/, "").match(/[\p{L}\p{N}\p{Emoji_Presentation}]+/gu) ?? [];
  const [[one = "", two = ""], last] = [[...first], rest.pop()];
  return one + (last ? (/^\d\d$/.test(last) ? last : [...last][0].toUpperCase()) : two);
}

/** One whose initials are taken gets another of her letters, as in Br and Bo. @param {TurnView[]} order */
function initialsApart(order) {
  const given = new Map();
  const names = order.map(({ name }) => name).sort();
  const usual = names.map(initialsOf);
  names.forEach((name, n) => {
    const [one, ...rest] = name.match(/[\p{L}\p{N}]/gu) ?? [];
    const number = usual[n].match(/\d+$/)?.[0];
    const others = rest.map((letter) => (number ? letter.toUpperCase() + number : one + letter));
    const free = others.find((each) => !usual.includes(each));
    if (usual.indexOf(usual[n]) < n && free) usual[n] = free;
    given.set(name, usual[n]);
  });
  return given;
}

/** Where others begin alike, the last word is kept apart, so that it is never cut off. @param {string} name */
function parted(name) {
  const [, start, end] = name.match(/^(.+)( \S{1,8})$/) ?? [];
  const alike = start && shown().order.filter((one) => one.name.startsWith(start));
  return alike && (alike.length > 1 || /\d/.test(end)) ? [start, end] : [name];
}

/** A vehicle is small in it, so any driver stands in, in its colour. Its side's ring is the board's.
 * @param {{thing?: Thing, of: Thing, sides: string[]}} props */
const Token = ({ thing, of, sides }) =>
  html`<svg viewBox="-20 -20 40 40" aria-hidden="true">
    <g transform=${sides.length ? "scale(.9)" : undefined}>
    <${SideRing} side=${sides.indexOf(of.side?.toLowerCase() ?? "")} name=${of.side} size=${[1, 1]} round>
    ${
      thing
        ? html`<${CreatureArt} ...${thing} space=${1} conditions=${[]} colour=${of.colour} />`
        : html`<circle r="16" fill="#fff8e8" stroke=${ownerColour(of.colour)} stroke-width="3" />
          <g transform="rotate(-45) scale(${28 / SQUARE / Math.hypot(...(of.hull ?? of.rect).slice(2))})">
            <${Art} thing=${{ ...of, berth: null }} />
          </g>`
    }
    <//>
    </g>
  </svg>`;

/** Every slot asks, and a board can have thousands of things. @type {WeakMap<object, string[]>} */
const knownSides = new WeakMap();

/** @param {Record<string, Thing>} things */
function sidesOf(things) {
  if (!knownSides.has(things)) knownSides.set(things, sidesAmong(Object.values(things)));
  return knownSides.get(things);
}

/** @param {{turn: TurnView, initials: string, current: boolean}} props */
function Slot({ turn, initials, current }) {
  const { things, setting, circuit } = shown();
  const first = things[turn.members[0]];
  if (!first) return null;
  const seat = store.view.seats.find(({ id }) => id === first.seat);
  const online = seat && (seat.id === store.view.seat || store.online.has(seat.id));
  const gap = store.replay ? undefined : store.view.gaps[first.id];
  const laps = setting.race?.laps;
  const driver = things[first.driver ?? ""]?.name;
  const face = things[turn.usurper ?? ""] ?? first;
  const standings = circuit?.standings ?? [];
  const place = standings.length > 1 && standings.indexOf(first.id) + 1;
  // A phone cuts the notes short, so those of a race come first.
  const notes = [
    place && ordinal(place),
    laps &&
      first.facing &&
      (first.laps >= laps ? "finished" : laps > 1 && `lap ${Math.max(first.laps, 0) + 1}/${laps}`),
    // A stock "Driver 2" would only crowd the rest out.
    turn.usurper ? `steers ${first.name}` : !/\b(driver|pilot)\b/i.test(driver ?? "") && driver,
    face.sits_out && "sits out",
    turn.members.length > 1 && `×${turn.members.length}`,
    seat && (online ? seat.name : `${seat.name} (away)`),
    gap !== undefined && apart(gap, `gap ${gap} ft`),
    turn.waiting && (turn.waiting === "delay" ? "delaying" : "readied"),
  ].filter(Boolean);
  const [start, end] = parted(turn.name);
  const content = html`<span class="emblem">
      <${Token} thing=${first.type === "creature" ? first : things[first.driver ?? ""]} of=${face} sides=${sidesOf(things)} />
      <span class="initiative">${Math.round(turn.initiative)}</span>
      <span class="initials" aria-hidden="true">${initials}</span>
    </span>
    <span class="who">
      <span class="turn-name ${turn.name.length > SHORT ? "long" : ""}"><span>${first.hidden && html`<${Icon} name="eye-off" />`}${start}</span>${end && html`<span>${end}</span>`}</span>
      ${notes.length > 0 && html`<small>${notes.join(" · ")}</small>`}
    </span>`;
  function look() {
    select(face.id);
    follow(face.rect);
  }
  return html`<li aria-current=${current ? "step" : undefined} class=${!(current || first.facing) && "lesser"}>
    ${
      store.view.role === "screen"
        ? html`<span class="slot">${content}</span>`
        : html`<button class="slot bare" title=${turn.name} onClick=${look}>${content}</button>`
    }
    ${
      turn.waiting &&
      isMine(first) &&
      !store.replay &&
      html`<button onClick=${() => send("step_in", { turn: turn.key })}>Act now</button>`
    }
  </li>`;
}
