/** A deed that is greyed can still be done, since the table does not know every feat. */
import { Dialog } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { closeDialog, update } from "../state/store.js";

/** Does it at once, unless there is an objection. @param {string | null | undefined} objection @param {() => unknown} act */
export function unless(objection, act) {
  if (!objection) return void act();
  const insist = () => {
    closeDialog();
    act();
  };
  update({
    dialog: () => html`<${Dialog} title="Not by the rules" onClose=${closeDialog}>
      <p>${objection}.</p>
      <p class="quiet">A feat or a spell may allow it. The log will say that it was done anyway.</p>
      <div class="options">
        <button class="primary" autofocus onClick=${closeDialog}>Never mind</button>
        <button onClick=${insist}>Do it anyway</button>
      </div>
    <//>`,
  });
}
