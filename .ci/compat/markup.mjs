// The elements and attributes in a template, or in a script's html`…`.
import { lacking, mdn } from "./support.mjs";

/** Mere hints, most of them to an on-screen keyboard. */
const HARMLESS = ["autocapitalize", "autofocus", "enterkeyhint", "inputmode"];

/** @param {string} attributes @returns {string} */
function withoutValues(attributes) {
  const less = attributes.replace(/\{[^{}]*(\}|$)/g, "");
  return less === attributes ? less.replace(/"[^"]*"?/g, "") : withoutValues(less);
}

/** @param {string} text @returns {import("./support.mjs").Use[]} */
export const markupUses = (text) =>
  [...text.matchAll(/<([a-z]+)(?=[\s>])((?:=>|[^<>])*)/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const { elements, global_attributes: shared } = mdn.html;
    const line = text.slice(0, index).split("\n").length;
    const names = withoutValues(rest).match(/[a-z-]+/g) ?? [];
    const attributes = names.filter((name) => elements[tag] && !HARMLESS.includes(name));
    return [
      { line, what: `<${tag}>`, browsers: lacking(elements[tag]) },
      ...attributes.map((name) => ({
        line,
        what: `the attribute ${name}`,
        browsers: lacking(elements[tag][name] ?? shared[name]),
      })),
    ];
  });
