import { html } from "../vendor/preact.js";
import { send } from "./connection.js";
import { isReferee } from "./store.js";

/** What the GM most likely wants when the vehicle cannot be driven.
 * @param {{vehicle: import("../types.js").VehicleView}} props */
export const Remedy = ({ vehicle: { id, remedy } }) =>
  isReferee() &&
  remedy &&
  html`<button class="primary" onClick=${() => send("right", { id })}>${remedy}</button>`;
