/** What came of trying an encounter: a column for each rule of turning. */

import { SQUARE } from "../../art/palette.js";
import { bounds, box } from "../../board/geometry.js";
import { Ground, Pieces, stacked } from "../../board/scenery.js";
import { counted, percent } from "../../lib/words.js";
import { html, useMemo } from "../../vendor/preact.js";
import { MapPicture } from "../stage/map.js";

/** @import {Rect, Report, View} from "../../types.js" */

const MOST_FALLEN = 5;

/** @param {Report} report */
const ruleOf = ({ wide_turns }) => `Wide turns ${wide_turns ? "on" : "off"}`;

/** @param {Report} report */
const crashesARun = ({ crashes, runs }) => crashes.reduce((sum, at) => sum + at.count, 0) / runs;

/** A side may have any name, even one that every object has. @param {Record<string, number>} bySide @param {string} side */
const of = (bySide, side) => (Object.hasOwn(bySide, side) ? bySide[side] : 0);

/** @param {{reports: Report[], view: View}} props */
export function Reports({ reports, view }) {
  /** @param {"wins" | "damage"} part */
  const sides = (part) => [...new Set(reports.flatMap((one) => Object.keys(one[part])))].sort();
  /** @param {string} label @param {(report: Report) => unknown} figure @param {string} [key] @param {string} [kind] */
  const row = (label, figure, key = label, kind) =>
    html`<tr key=${key} class=${kind}><th scope="row">${label}</th>${reports.map((one) => html`<td>${figure(one)}</td>`)}</tr>`;
  /** @param {number} share @param {[number, number] | false} [likely] */
  const bar = (share, likely) =>
    html`<span class="share" style=${{ "--share": share }}>${percent(share)}
      ${likely && html`${" "}<small>(${percent(likely[0])} to ${percent(likely[1])})</small>`}</span>`;
  /** @param {Report} report @param {{count: number} | undefined} some */
  const share = (report, some) => percent((some?.count ?? 0) / report.runs);
  /** The ways in which it won, below a side's share. @param {string} side */
  const ways = (side) => {
    const own = (/** @type {Report} */ one) => one.decided.filter(({ winner }) => winner === side);
    return [...new Set(reports.flatMap(own).map(({ how }) => how))].map((how) =>
      row(
        how,
        (one) =>
          share(
            one,
            own(one).find((way) => way.how === how),
          ),
        `${side}: ${how}`,
        "how",
      ),
    );
  };
  /** @param {string} side */
  const wins = (side) => [
    row(`Won by ${side}`, (one) =>
      bar(of(one.wins, side) / one.runs, Object.hasOwn(one.likely, side) && one.likely[side]),
    ),
    ...ways(side),
  ];
  const fallen = new Map(
    reports.flatMap((one) => one.fallen.slice(0, MOST_FALLEN)).map(({ id, name }) => [id, name]),
  );

  const crashes = reports.flatMap((one) => one.crashes);
  const most = Math.max(...crashes.map(({ count }) => count));
  const rects = Object.values(view.things).map(({ rect }) => rect);
  const extent = bounds(
    [...rects, ...crashes.map(({ x, y }) => /** @type {Rect} */ ([x, y, 1, 1]))],
    2,
  );
  return html`<table class="trial">
      <thead>
        <tr><th>${counted(reports[0].runs, "run")}</th>${reports.map((one) => html`<th scope="col">${ruleOf(one)}</th>`)}</tr>
      </thead>
      <tbody>
        ${sides("wins").flatMap(wins)}
        ${reports.some(({ nobody }) => nobody) && row("No winner", (one) => bar(one.nobody / one.runs))}
        ${ways("")}
      </tbody>
      <tbody>
        ${row("Rounds a run", (one) => one.rounds.toFixed(1) + (one.rounds_margin === null ? "" : ` (± ${one.rounds_margin.toFixed(1)})`))}
        ${sides("damage").map((side) => row(`Damage to ${side}`, (one) => of(one.damage, side).toFixed(1)))}
        ${row("Crashes a run", (one) => crashesARun(one).toFixed(2))}
      </tbody>
      <tbody>
        ${[...fallen].map(([id, name]) =>
          row(
            `${name} falls`,
            (one) =>
              share(
                one,
                one.fallen.find((who) => who.id === id),
              ),
            id,
          ),
        )}
      </tbody>
    </table>
    <p class="quiet">A range in brackets holds the true figure 19 times in 20. More runs narrow it.</p>
    ${
      crashes.length > 0 &&
      html`<h3>Where they crash</h3>
        <div class="crash-maps">
          ${reports.map((one) => html`<${CrashMap} report=${one} view=${view} extent=${extent} most=${most} />`)}
        </div>`
    }`;
}

/** A spot's area follows its crashes. @param {{report: Report, view: View, extent: Rect, most: number}} props */
function CrashMap({ report, view: { setting, things }, extent, most }) {
  const board = useMemo(
    () => html`<${Ground} setting=${setting} extent=${bounds([extent], 200)}>
        ${setting.map && html`<${MapPicture} map=${setting.map} />`}
      <//>
      <${Pieces} things=${stacked(Object.values(things))} />`,
    [setting, things, String(extent)],
  );
  const largest = (Math.max(extent[2], extent[3]) / 28) * SQUARE;
  const worst = report.crashes.slice(0, 3).map(({ x, y }) => `${x}, ${y}`);
  return html`<figure>
    <svg role="img" aria-label=${worst.length ? `Most often at ${worst.join("; ")}` : "No crashes"}
      viewBox=${Object.values(box(extent)).join(" ")}>
      <g class="backdrop" aria-hidden="true">${board}</g>
      ${report.crashes.map(
        ({ x, y, count }) =>
          html`<circle class="crash" cx=${(x + 0.5) * SQUARE} cy=${(y + 0.5) * SQUARE}
            r=${largest * Math.max(Math.sqrt(count / most), 0.25)}><title>${count} at ${x}, ${y}</title></circle>`,
      )}
    </svg>
    <figcaption class="quiet">${ruleOf(report)}</figcaption>
  </figure>`;
}
