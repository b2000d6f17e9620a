/** The board's labels. They are placed afresh when the view rests, or a piece or a panel changes. */

import { SQUARE } from "../../art/palette.js";
import { Labels, labelled } from "../../board/labels.js";
import { caption, planCaptions, previewCaptions } from "../../board/marks.js";
import { apart } from "../../lib/words.js";
import { html, useEffect, useMemo, useState } from "../../vendor/preact.js";
import { begun, cardPreview } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { currentTurn, shown, store } from "../state/store.js";
import { rangesNow } from "./sea.js";

/** @import {Rect, Thing} from "../../types.js" */

const COVERS = ".panel, .toast, .fanfare, .edge-arrow, .screen-settings, .prominent";

/** Where the panels lie in the window, in pixels. */
function usePanels() {
  const [panels, setPanels] = useState("[]");
  useEffect(() => {
    const holder = /** @type {Element} */ (document.querySelector(".panels"));
    let frame = 0;
    function measure() {
      // A move carries its labels along, so they must not change under it.
      if (store.playing) return;
      const boxes = [...holder.querySelectorAll(COVERS)].map((one) => one.getBoundingClientRect());
      setPanels(JSON.stringify(boxes.map(({ x, y, width, height }) => [x, y, width, height])));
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
  return panels;
}

function captionsNow() {
  const [{ plan, view }, preview, walk] = [store, cardPreview(), begun("walking")];
  const walking = walk?.measure && view.things[walk.id];
  const figures = [`${walk?.measure?.feet} ft`, walk?.measure?.jump].filter(Boolean);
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
  const panels = usePanels();
  const captions = live ? captionsNow() : [];
  const acting = walker()?.id ?? currentTurn(shown())?.members[0];
  const chosen = [store.selected, begun("targeting")?.sizing.target, acting].flatMap(
    (id) => id ?? [],
  );
  return useMemo(() => {
    const side = k * SQUARE;
    /** @type {(pixels: Rect) => Rect} */
    const onBoard = ([left, top, width, height]) => [
      (left - x) / side,
      (top - y) / side,
      width / side,
      height / side,
    ];
    const page = document.documentElement;
    const size = Number(getComputedStyle(page).getPropertyValue("--label") || 1);
    return html`<${Labels} ...${labelled(things, size / side, { captions, chosen })}
      sight=${onBoard([0, 0, page.clientWidth, page.clientHeight])}
      panels=${JSON.parse(panels).map(onBoard)} />`;
  }, [things, x, y, k, panels, JSON.stringify([captions, chosen])]);
}
