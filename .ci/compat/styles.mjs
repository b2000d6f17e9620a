// What a style sheet uses with no fallback: an earlier value, a -webkit- twin, or @supports.
import { parse, walk } from "css-tree";
import { lacking, mdn } from "./support.mjs";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

/** Nothing is lost in a browser that ignores these, or has only a part of them. */
const HARMLESS = [
  "accent-color",
  "cursor",
  "outline",
  "paint-order",
  "scrollbar-width",
  "-webkit-",
];

const UNITS = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^cq/, types.length.container_query_length_units],
];

/** @param {any} group @param {string} name MDN files some functions under their type. */
const findFunction = (group, name) =>
  group[name] ??
  Object.entries(group)
    .map(([key, inner]) => key !== "__compat" && findFunction(inner, name))
    .find(Boolean);

/** @returns {[string, any] | undefined} What to call a node, and MDN's entry for it. */
function featureOf(node, { atrule, declaration, rule }) {
  const { name, unit } = node;
  switch (node.type) {
    case "Atrule":
      return rule ? ["nesting", selectors.nesting] : [`@${name}`, atRules[name]];
    case "Rule":
      return rule && ["nesting", selectors.nesting];
    case "Raw": // The parser gives up on a nested rule that does not start with &.
      return node.value.includes("{") ? ["nesting", selectors.nesting] : undefined;
    case "Feature":
      return [`(${name})`, atRules.media[name.replace(/^(min|max)-/, "")]];
    case "FeatureRange":
      return ["a range in @media", atRules.media.range_syntax];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return name.startsWith("-webkit-") ? undefined : [`:${name}`, selectors[name]];
    case "Nth":
      return node.selector && [":nth-child(… of …)", selectors["nth-child"].of_syntax];
    case "Declaration":
      return rule && [node.property, properties[node.property]];
    case "Function":
      if (/^(rgb|hsl)/.test(name) && node.children.first?.name === "from")
        return ["a relative colour", types.color.rgb.relative_syntax];
      return [`${name}()`, findFunction(types, name)];
    case "Dimension":
      return [unit, UNITS.find(([kind]) => kind.test(unit))?.[1] ?? types.length[unit]];
    case "Identifier":
      if (declaration) {
        const { property } = declaration;
        return [
          `${property}: ${name}`,
          properties[property]?.[name] ?? types.global_keywords[name],
        ];
      }
      if (atrule?.name === "media" && (name === "not" || name === "or"))
        return [`"${name}" within @media`, atRules.media.or_syntax];
  }
}

/** @param {string} text @returns {import("./support.mjs").Use[]} */
export function styleUses(text) {
  const uses = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && ["supports", "page"].includes(node.name)) return walk.skip;
    const own = node.type === "Declaration" ? node : this.declaration;
    const all = own ? this.block.children.toArray() : [];
    const earlier = all.slice(0, all.indexOf(own)).map(({ property }) => property);
    if (HARMLESS.some((name) => own?.property.startsWith(name))) return walk.skip;
    // Where a variable is set or used, a value that is not understood still beats the earlier one.
    const variable = own && text.slice(own.loc.start.offset, own.loc.end.offset).includes("--");
    if (earlier.includes(own?.property) && !variable) return walk.skip;
    const [what, feature] = featureOf(node, this) ?? [];
    const prefixed = all.some(({ property }) => property === `-webkit-${own.property}`);
    uses.push({ line: node.loc?.start.line, what, browsers: lacking(feature, prefixed) });
  });
  return uses;
}
