// Rebuilds static/vendor/ and e2e/vendor/ from the versions that package.json pins: `make vendor`.
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { build } from "esbuild";
import subsetFont from "subset-font";
import { optimize } from "svgo";
import { TARGET } from "./compat/support.mjs";

const OUT = "static/vendor";

const BUNDLES = {
  preact: `export { Component, Fragment, createContext, h, render } from "preact";
export { useContext, useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
export { html } from "htm/preact";`,
  socket: `export { io } from "socket.io-client";`,
  zoom: `export { select } from "d3-selection";
export { zoom, zoomIdentity, zoomTransform } from "d3-zoom";`,
};

const ICONS = `arrow-up arrow-up-left arrow-up-right check chevron-left chevron-right chevron-up
chevrons-down chevrons-up copy corner-up-left corner-up-right crosshair dices
download eye eye-off flag flask-conical history house image link list-ordered map
menu minus move-down move-up pause pencil play plus printer redo-2 rotate-ccw
rotate-cw ruler scan scroll-text settings skip-back trash-2 triangle-alert undo-2 upload
user-plus users wifi-off wind x`;

const FIGURES = {
  goblin: "goblin-head",
  orc: "orc-head",
  wolf: "wolf-head",
  riding_dog: "sitting-dog",
  pony: "donkey",
  horse: "horse-head",
  aurochs: "bull",
  ogre: "ogre",
  troll: "troll",
  person: "cowled",
  commoner: "farmer",
  knight: "visored-helm",
  archer: "bowman",
  mage: "pointy-hat",
};

/** One file each, fetched by the pages that show them. `library/faces.py` picks among them. */
const MORE_FIGURES = {
  soldier: "crossed-swords",
  barbarian: "battle-axe",
  rogue: "hooded-assassin",
  bandit: "bandit",
  pirate: "pirate-captain",
  gunslinger: "pistol-gun",
  monk: "high-kick",
  bard: "lyre",
  priest: "holy-symbol",
  cultist: "cultist",
  druid: "oak-leaf",
  witch: "witch-face",
  alchemist: "round-bottom-flask",
  noble: "crown",
  farmer: "farmer",
  werewolf: "werewolf",
  skeleton: "skeleton",
  zombie: "shambling-zombie",
  ghost: "spectre",
  vampire: "vampire-dracula",
  mummy: "mummy-head",
  lich: "crowned-skull",
  cyclops: "cyclops",
  giant: "giant",
  lizardfolk: "lizardman",
  hyena: "hyena-head",
  minotaur: "minotaur",
  centaur: "centaur",
  harpy: "harpy",
  gargoyle: "gargoyle",
  merfolk: "triton-head",
  wyvern: "wyvern",
  hydra: "hydra",
  griffon: "griffin-symbol",
  pegasus: "pegasus",
  unicorn: "unicorn",
  camel: "camel-head",
  boar: "boar",
  bear: "bear-head",
  lion: "lion",
  ape: "gorilla",
  elephant: "elephant",
  dinosaur: "dinosaur-rex",
  rat: "rat",
  bat: "bat",
  bird: "eagle-head",
  snake: "cobra",
  crocodile: "croc-jaws",
  frog: "frog",
  shark: "shark-jaws",
  octopus: "octopus",
  crab: "crab",
  spider: "spider-alt",
  scorpion: "scorpion",
  wasp: "bee",
  worm: "earth-worm",
  angel: "angel-outfit",
  devil: "devil-mask",
  dragon: "dragon-head",
  undead: "skull-crossed-bones",
  construct: "golem-head",
  ooze: "slime",
  plant: "carnivorous-plant",
  fey: "fairy",
  vermin: "ant",
  aberration: "floating-tentacles",
  beast: "paw-print",
  monster: "monster-grasp",
  fire: "flame",
  water: "big-wave",
  air: "tornado",
  earth: "rock-golem",
  outsider: "djinn",
};

/** The camera does its own easing, and d3's transitions would double the size of zoom.js. */
const withoutTransitions = {
  name: "without-transitions",
  /** @param {import("esbuild").PluginBuild} build */
  setup(build) {
    const contents = `import { selection } from "d3-selection";
selection.prototype.interrupt = function () { return this; };
export function interrupt() {}`;
    build.onLoad({ filter: /d3-transition\.mjs$/ }, () => ({ contents }));
    build.onLoad({ filter: /d3-interpolate\.mjs$/ }, () => ({
      contents: "export let interpolateZoom;",
    }));
  },
};

/** @param {string} path */
const read = (path) => readFileSync(`node_modules/${path}`, "utf8");

/** @param {string} svg Every shape of a Lucide icon, as [tag, attributes]. */
const shapes = (svg) =>
  [...svg.matchAll(/<(path|circle|rect|line|polyline|polygon|ellipse)\s([^>]*)\/>/g)].map(
    ([, tag, rest]) => [
      tag,
      Object.fromEntries([...rest.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, ...pair]) => pair)),
    ],
  );

/** @param {string} name @param {string} constant @param {string} type @param {unknown[][]} rows */
function writeTable(name, constant, type, rows) {
  const table = JSON.stringify(Object.fromEntries(rows));
  writeFileSync(`${OUT}/${name}.js`, `export const ${constant} = ${table};\n`);
  writeFileSync(`${OUT}/${name}.d.ts`, `export const ${constant}: Record<string, ${type}>;\n`);
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
const packages = new Set(["lucide-static", "@fontsource/alegreya"]);

for (const [name, contents] of Object.entries(BUNDLES)) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: "." },
    outfile: `${OUT}/${name}.js`,
    bundle: true,
    minify: true,
    format: "esm",
    target: TARGET,
    metafile: true,
    plugins: [withoutTransitions],
  });
  writeFileSync(`${OUT}/${name}.d.ts`, `${contents}\n`);
  for (const input of Object.keys(metafile.inputs)) {
    const found = input.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/);
    if (found) packages.add(found[1]);
  }
}

const icons = ICONS.split(/\s+/).map((n) => [n, shapes(read(`lucide-static/icons/${n}.svg`))]);
writeTable("icons", "ICONS", "[string, Record<string, string>][]", icons);

const gameIcons = JSON.parse(read("@iconify-json/game-icons/icons.json")).icons;
/** @param {string} icon */
const outline = (icon) =>
  optimize(`<svg>${gameIcons[icon].body}</svg>`, { floatPrecision: 0 }).data.match(
    / d="([^"]*)"/,
  )[1];
const figures = Object.entries(FIGURES).map(([n, icon]) => [n, outline(icon)]);
writeTable("figures", "FIGURES", "string", figures);
const more = JSON.stringify(Object.keys(MORE_FIGURES));
appendFileSync(`${OUT}/figures.js`, `export const MORE_FIGURES = ${more};\n`);
appendFileSync(`${OUT}/figures.d.ts`, "export const MORE_FIGURES: string[];\n");
mkdirSync(`${OUT}/figures`);
for (const [name, icon] of Object.entries(MORE_FIGURES))
  writeFileSync(`${OUT}/figures/${name}.js`, `export default "${outline(icon)}";\n`);

// Headings only, so Latin-1 without hinting or ornaments will do.
const latin = `${String.fromCodePoint(...Array(256).keys())}’–…`;
const font = readFileSync(
  "node_modules/@fontsource/alegreya/files/alegreya-latin-700-normal.woff2",
);
const options = { targetFormat: "woff2", keepFeatures: ["kern", "lnum"], noHinting: true };
writeFileSync(
  `${OUT}/alegreya-700.woff2`,
  await subsetFont(font, latin.replace(/[\xa1-\xbf]/g, ""), options),
);

const licences = [...packages].sort().map((name) => {
  const { version } = JSON.parse(read(`${name}/package.json`));
  return `==== ${name} ${version} ====\n\n${read(`${name}/LICENSE`).trim()}\n`;
});
licences.push(`==== figures.js and figures/ ====

Icons by Lorc, Delapouite and contributors, https://game-icons.net, recoloured:
${[...new Set(Object.values({ ...FIGURES, ...MORE_FIGURES }))].join(", ")}.
Licensed under CC BY 3.0, https://creativecommons.org/licenses/by/3.0/
`);
writeFileSync(`${OUT}/LICENSES.txt`, licences.join("\n"));

mkdirSync("e2e/vendor", { recursive: true });
copyFileSync("node_modules/axe-core/axe.min.js", "e2e/vendor/axe.min.js");
copyFileSync("node_modules/axe-core/LICENSE", "e2e/vendor/axe.LICENSE");
