/** The driving school's page: marks the lessons that this browser has passed. */

import { isOwner, showPartsFor, signForms } from "./lib/owner.js";
import { passedLessons } from "./lib/remembered.js";

function mark() {
  const passed = passedLessons();
  for (const item of document.querySelectorAll("[data-lesson]")) {
    const rounds = passed[item.getAttribute("data-lesson") ?? ""];
    item.classList.toggle("passed", Boolean(rounds));
    item.querySelector(".score")?.replaceChildren(rounds ? `Passed in ${rounds}` : "");
  }
}

signForms();
if (document.querySelector("[data-for=visitor]")) isOwner().then(showPartsFor);
mark();
// Going back to this page does not load it again.
addEventListener("pageshow", mark);
