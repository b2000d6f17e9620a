// What a script uses of the language and the DOM. One that may be missing is followed by `?.`.
import { transformSync } from "esbuild";
import * as is from "typescript/ast/is";
import { lacking, mdn, TARGET } from "./support.mjs";

/** @import {Use} from "./support.mjs" */

/** What old browsers lack of these is nothing that a page relies on. */
const HARMLESS = [
  "font",
  "focus's preventScroll",
  "PluralRules's options",
  "pushState's unused",
  "replaceState's unused",
];

/** @param {string} text @param {string[]} [target] @returns {Use[]} Syntax that esbuild would rewrite. */
export function syntaxUses(text, target = TARGET) {
  const printed = (options) => transformSync(text, { logLevel: "silent", ...options }).code;
  let same = false;
  try {
    same = printed({ target }) === printed({});
  } catch (error) {
    return error.errors.map((e) => ({ line: e.location.line, what: e.text, browsers: target }));
  }
  return same ? [] : [{ line: 1, what: "some of its syntax", browsers: [`one of ${target}`] }];
}

/** @param {string} owner @param {string} name */
function member(owner, name) {
  const home = owner.replace(/^Readonly|Constructor$/, "").replace(/^\w+Iterator$/, "Iterator");
  const { builtins } = mdn.javascript;
  const entry = mdn.api[home] ?? builtins[home] ?? builtins.Intl[home];
  return own(entry, name) ?? own(entry, `${name}_static`) ?? own(entry, `${name.slice(2)}_event`);
}

const own = (entry, name) => (entry && Object.hasOwn(entry, name) ? entry[name] : undefined);

const global = (name) =>
  own(mdn.api, name) ?? own(mdn.javascript.builtins, name) ?? member("Window", name);

/** @param {import("typescript/sync").Project} project @param {string} path @returns {Use[]} */
export function scriptUses({ program, checker }, path) {
  const file = program.getSourceFile(path);
  const uses = [];
  const isBuiltIn = (symbol) => /\blib\.[\w.]+\.d\.ts$/.test(symbol?.declarations[0]?.path ?? "");

  /** MDN lists what a mixin declares under the interfaces that have it. */
  const lineage = (type) => [
    ...(type.getSymbol() ? [type.getSymbol().name] : []),
    ...(type.isClassOrInterface() ? checker.getBaseTypes(type) : []).flatMap(lineage),
    ...(type.isUnionType() || type.isIntersectionType() ? type.getTypes() : []).flatMap(lineage),
  ];

  function featureOf(node) {
    if (is.isIdentifier(node)) {
      const isName = node.parent.name === node;
      return !isName && global(node.text) && isBuiltIn(checker.getSymbolAtLocation(node))
        ? global(node.text)
        : undefined;
    }
    if (!is.isPropertyAccessExpression(node)) return undefined;
    const name = node.name.text;
    const symbol = checker.getSymbolAtLocation(node.name);
    // Of unknown type: most likely a list.
    if (!symbol) return is.isCallExpression(node.parent) ? member("Array", name) : undefined;
    if (!isBuiltIn(symbol)) return undefined;
    const owners = [
      symbol.getParent()?.name ?? "",
      node.expression.text ?? "",
      ...lineage(checker.getTypeAtLocation(node.expression)),
    ];
    const found = owners.map((owner) => member(owner, name)).find(Boolean);
    return found ?? (owners.includes("Window") ? global(name) : undefined);
  }

  /** The arguments and options of a call, which may be newer than its function. */
  function argumentsOf(call) {
    const given = [...(call.arguments ?? [])];
    const parameters = checker.getResolvedSignature(call)?.getParameters() ?? [];
    const options = given
      .filter(is.isObjectLiteralExpression)
      .flatMap((one) => [...one.properties]);
    return [
      ...parameters.slice(0, given.length).map(({ name }) => name),
      ...options.flatMap(({ name }) => name?.text ?? []),
    ];
  }

  const lineOf = (node) => file.text.slice(0, node.end).split("\n").length;

  function note(node, what, feature) {
    if (!HARMLESS.includes(what))
      uses.push({ line: lineOf(node), what, browsers: lacking(feature) });
  }

  /** It is followed by `?.`, or comes after the `?.` of something that is as new. */
  const isGuarded = (node) =>
    (node.parent.questionDotToken && node.parent.expression === node) ||
    (node.questionDotToken && lacking(featureOf(node.expression)).length > 0);

  function visit(node, inFunction) {
    const { parent } = node;
    const feature = featureOf(node);
    const name = node.name?.text ?? node.text;
    if (feature && !isGuarded(node)) {
      note(node, name, feature);
      const called = is.isNewExpression(parent) ? feature[name] : feature;
      if (called && parent.arguments && parent.expression === node)
        for (const one of argumentsOf(parent))
          for (const key of [one, `${one}_parameter`, `options_${one}_parameter`])
            note(node, `${name}'s ${one}`, own(called, key));
    }
    // Safari runs such a module's importers too early when two ask for it at once.
    if (is.isAwaitExpression(node) && !inFunction)
      uses.push({ line: lineOf(node), what: "await outside a function", browsers: ["Safari"] });
    node.forEachChild((child) => void visit(child, inFunction || Boolean(node.parameters)));
  }

  visit(file, false);
  return uses;
}
