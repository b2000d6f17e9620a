/** Hands each touch on the board to the interaction. */

import { isLasting } from "../state/interaction.js";
import { point } from "../state/presence.js";
import { store } from "../state/store.js";
import { meaning } from "./meanings.js";
import { isPressOutdated } from "./presses.js";

/** @type {import("../../board/gestures.js").Handlers} */
export const touches = {
  tap(touch) {
    if (isLasting() || !isPressOutdated())
      meaning().tap?.(touch, store.view.things[touch.id ?? ""]);
  },
  press: ({ at }) => point(at),
  hover: (touch) => meaning().hover?.(touch),
  grab: (touch) => (store.playing ? null : (meaning().grab?.(touch) ?? null)),
};
