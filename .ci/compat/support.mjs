// The oldest browsers that every page works in, and what MDN says that they lack.
import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

// static/lib/at-load.js turns older ones away.
const OLDEST = { chrome: 94, chrome_android: 94, firefox: 115, safari: 15.4, safari_ios: 15.4 };

/** The same, in esbuild's words. */
export const TARGET = Object.entries(OLDEST)
  .filter(([browser]) => browser !== "chrome_android")
  .map(([browser, version]) => `${browser.replace("safari_", "")}${version}`);

/** @param {string} version Such as "15.4" or "≤37". "preview" and false come after all. */
const numbered = (version) => Number.parseFloat(String(version).replace("≤", "")) || Infinity;

/**
 * @param {any} feature An entry of MDN's data, if it has one.
 * @param {boolean} [prefixed] Whether its -webkit- form is there too.
 * @returns {string[]} The browsers that lack it.
 */
export const lacking = (feature, prefixed = false) =>
  Object.entries(feature?.__compat ? OLDEST : {})
    .filter(
      ([browser, oldest]) =>
        ![feature.__compat.support[browser]]
          .flat()
          .some(
            (way) =>
              numbered(way.version_added) <= oldest &&
              numbered(way.version_removed) > oldest &&
              !(way.flags || way.alternative_name || way.partial_implementation) &&
              (!way.prefix || (prefixed && way.prefix === "-webkit-")),
          ),
    )
    .map(([browser, oldest]) => `${mdn.browsers[browser].name} ${oldest}`);

/** @typedef {{line: number, what: string, browsers: string[]}} Use */
