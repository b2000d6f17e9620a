/** The board's labels. They are placed afresh when the view rests, or a piece or a panel changes. */

import { SQUARE } from "../../art/palette.js";
import { Labels, labelled } from "../../board/labels.js";
import { caption, planCaptions, previewCaptions } from "../../board/marks.js";
import { apart } from "../../lib/words.js";
import { html, useEffect, useMemo, useState } from "../../vendor/preact.js";
import { begun, cardPreview } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { currentTurn, shown, store } from "../state/store.js";
import { rectOf } from "./framing.js";
import { rangesNow } from "./sea.js";

/** @import {Rect, Thing} from "../../types.js" */

const COVERS = ".panels :is(.panel, .toast, .fanfare, .edge-arrow, .screen-settings, .prominent)";

/** The window and its panels in pixels, and the labels' scale. As text, so that it compares. */
function roomNow() {
  const page = document.documentElement;
  const panels = [...document.querySelectorAll(COVERS)].map((one) => one.getBoundingClientRect());
  return JSON.stringify({
    sight: [0, 0, page.clientWidth, page.clientHeight],
    panels: panels.map(({ x, y, width, height }) => [x, y, width, height]),
    size: Number(getComputedStyle(page).getPropertyValue("--label") || 1),
  });
}

/** It is measured once a frame. To measure while drawing would lay the page out twice. */
function useRoom() {
  const [room, setRoom] = useState(roomNow);
  useEffect(() => {
    const holder = /** @type {Element} */ (document.querySelector(".panels"));
    let frame = 0;
    function measure() {
      // A move carries its labels along, so they must not change under it.
      if (!store.playing) setRoom(roomNow());
    }
    function soon() {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(measure);
    }
    const [changes, sizes] = [new MutationObserver(soon), new ResizeObserver(soon)];
    changes.observe(holder, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    for (const part of [holder, ...holder.children]) sizes.observe(part);
    return () => {
      changes.disconnect();
      sizes.disconnect();
    };
  }, []);
  return room;
}

function captionsNow() {
  const [{ plan, view }, preview, walk] = [store, cardPreview(), begun("walking")];
  const walking = walk?.measure && view.things[walk.id];
  const { feet = 0, walked = 0 } = walk?.measure ?? {};
  const figures = [`${feet - walked} ft${walked ? " more" : ""}`, walk?.measure?.jump].filter(
    Boolean,
  );
  const way =
    walking && walk.measure && caption(walk.measure.end, [figures.join(" · "), `${figures[0]}`]);
  const reading = begun("measuring")?.reading;
  return [
    ...(reading ? [caption(reading.squares[1], [`${reading.feet} ft`])] : []),
    ...(plan ? planCaptions(plan, view.things, Boolean(view.things[view.turn ?? ""]?.berth)) : []),
    ...(preview ? previewCaptions(preview, preview.card.chance) : []),
    ...(way ? [way] : []),
    ...(store.spacing ? [caption(store.spacing.rect, store.spacing.texts)] : []),
    ...Object.entries(rangesNow()).flatMap(([id, feet]) =>
      view.things[id]
        ? caption(
            view.things[id].rect,
            [`${feet} ft away`, `${feet} ft`].map((words) => apart(feet, words)),
          )
        : [],
    ),
  ];
}

/** @param {{things: Thing[], rest: {x: number, y: number, k: number}, live: boolean}} props */
export function BoardLabels({ things, rest: { x, y, k }, live }) {
  const room = useRoom();
  const captions = live ? captionsNow() : [];
  const acting = walker()?.id ?? currentTurn(shown())?.members[0];
  const chosen = [store.selected, begun("targeting")?.sizing.target, acting].flatMap(
    (id) => id ?? [],
  );
  const { race } = shown().setting;
  const line = race ? rectOf(race) : undefined;
  return useMemo(() => {
    const side = k * SQUARE;
    /** @type {(pixels: Rect) => Rect} */
    const onBoard = ([left, top, width, height]) => [
      (left - x) / side,
      (top - y) / side,
      width / side,
      height / side,
    ];
    const { sight, panels, size } = JSON.parse(room);
    return html`<${Labels} ...${labelled(things, size / side, { captions, chosen, line })}
      sight=${onBoard(sight)} panels=${panels.map(onBoard)} />`;
  }, [things, x, y, k, room, JSON.stringify([captions, chosen, line])]);
}
