/** What floats over the board goes where it covers least of what matters. */

import { isPhone } from "../../lib/screen-size.js";
import { useEffect, useRef } from "../../vendor/preact.js";
import { store } from "../state/store.js";

/** Where she may go, and where she is to get. */
const SQUARES = ".board .reach, .board .goal-area";
/** The milliseconds in which the camera comes to rest. */
const SETTLING = 700;

/** @param {(string | null | undefined)[]} ids */
const pieces = (ids) => ids.map((id) => `.board [data-id="${CSS.escape(id ?? "")}"]`);

/**
 * @param {HTMLElement} own
 * @param {string[]} corners Of two that cover as much, the earlier.
 * @param {string[]} kept The selectors of what it should leave in sight.
 */
function stepAside(own, corners, kept) {
  const rects = [...document.querySelectorAll(kept.join())].map((one) =>
    one.getBoundingClientRect(),
  );
  /** @param {string} corner */
  function covered(corner) {
    own.dataset.corner = corner;
    const box = own.getBoundingClientRect();
    return rects.reduce((sum, { left, right, top, bottom }) => {
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      return sum + Math.max(across, 0) * Math.max(down, 0);
    }, 0);
  }
  if (!covered(own.dataset.corner ?? "")) return;
  const areas = corners.map(covered);
  own.dataset.corner = corners[areas.indexOf(Math.min(...areas))];
}

/** @param {HTMLElement} die @param {string} id Who rolled. */
export const moveDie = (die, id) =>
  stepAside(
    die,
    ["", "low", "low left", "left"],
    [
      ".toast, .view-buttons, .tools, .legend, .wind, .log-panel",
      SQUARES,
      ...pieces([id, store.view.turn]),
    ],
  );

/** A phone's news and questions take its head or its foot. They move only as they come, or as play goes on. */
export function useAside() {
  const own = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const notices = own.current;
    if (!notices) return;
    const look = () => {
      const { things, turn, preparing } = store.view;
      if (preparing || !isPhone() || !notices.querySelector(".asking, .news, .fanfare")) {
        notices.dataset.corner = "";
        return;
      }
      const vehicles = Object.values(things).flatMap(({ id, facing }) => (facing ? [id] : []));
      stepAside(notices, ["", "low"], [".wind", SQUARES, ...pieces([turn, ...vehicles])]);
    };
    const sizes = new ResizeObserver(look);
    sizes.observe(notices);
    const timer = setTimeout(look, SETTLING);
    return () => {
      sizes.disconnect();
      clearTimeout(timer);
    };
  }, [store.view.revision]);
  return own;
}
