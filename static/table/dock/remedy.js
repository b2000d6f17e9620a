import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { isReferee } from "../state/store.js";

/** What the GM most likely wants when the vehicle cannot be driven.
 * @param {{vehicle: import("../../types.js").VehicleView}} props */
export const Remedy = ({ vehicle: { id, remedy } }) =>
  isReferee() &&
  remedy &&
  html`<button class="primary" onClick=${() => send("right", { id })}>${remedy}</button>`;
