// `node scripts/browser-support.js TSCONFIG…` fails if those sources use something that one of the oldest supported
// browsers lacks. The compiler says which interface a name belongs to, and MDN's data says which browsers have it.
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import { isIdentifier, isPropertyAccessExpression, isTypeNode } from "typescript/ast/is";
import { API } from "typescript/sync";
import { root } from "./run.js";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */
/** @typedef {import("typescript/ast").Identifier} Name */

const require = createRequire(import.meta.url);
/** @type {import("@mdn/browser-compat-data").CompatData} */
const { api, javascript } = require("@mdn/browser-compat-data");
/** @type {Record<string, number>} */
const OLDEST = require("../apps/web/oldest-browsers.json");

/** MDN marks it as absent from Safari, but a notification's tap has no other way to reach a worker there. */
const ASSUMED = new Set(["NotificationEvent.notification"]);

/**
 * @param {Feature} feature
 * @returns {string[]}
 */
function browsersWithout({ __compat: facts }) {
  if (!facts) return [];
  return Object.entries(OLDEST)
    .filter(([browser, oldest]) => {
      const statements = [facts.support[/** @type {"safari"} */ (browser)] ?? []].flat();
      const plain = statements.filter(({ flags, prefix, alternative_name }) => !flags && !prefix && !alternative_name);
      return !plain.some(({ version_added }) => Number.parseFloat(String(version_added).replace("≤", "")) <= oldest);
    })
    .map(([browser, oldest]) => `${browser} ${oldest}`);
}

/**
 * Each `Global` and `Interface.member` that an oldest browser lacks, with those browsers.
 * @returns {Map<string, string[]>}
 */
function missingFeatures() {
  const globals = /** @type {[string, Feature][]} */ (
    Object.entries({ ...api, ...javascript.builtins, ...javascript.builtins?.Intl })
  );
  /** @type {[string, Feature][]} */
  const members = globals.flatMap(([owner, feature]) =>
    Object.entries(feature).map(
      ([name, member]) => /** @type {[string, Feature]} */ ([`${owner}.${name.replace(/_static$/, "")}`, member]),
    ),
  );
  const missing = new Map([...globals, ...members].map(([name, feature]) => [name, browsersWithout(feature)]));
  return new Map([...missing].filter(([name, browsers]) => browsers.length > 0 && !ASSUMED.has(name)));
}

/**
 * @param {import("typescript/ast").Node} node
 * @param {Name[]} found
 * @returns {Name[]}
 */
function namesUsedIn(node, found = []) {
  if (isIdentifier(node)) found.push(node);
  else if (!isTypeNode(node)) node.forEachChild((child) => void namesUsedIn(child, found));
  return found;
}

/**
 * The names under which MDN may list a use: a static member under its class, and a mixin's under its host.
 * @param {import("typescript/sync").Checker} checker
 * @param {Name} name
 * @param {import("typescript/sync").Symbol} symbol
 * @returns {string[]}
 */
function documentedNames(checker, name, symbol) {
  const { parent, text } = name;
  if (!isPropertyAccessExpression(parent) || parent.name !== name) return [text, `Window.${text}`];
  const target = parent.expression;
  return [symbol.getParent(), checker.getTypeAtLocation(target)?.getSymbol(), checker.getSymbolAtLocation(target)]
    .map((owner) => owner?.name.replace(/^Readonly|Constructor$/g, "") ?? "")
    .flatMap((owner) => (/\dArray$/.test(owner) ? [owner, "TypedArray"] : [owner]))
    .map((owner) => `${owner}.${text}`);
}

const missing = missingFeatures();
const suspects = new Set([...missing.keys()].map((name) => name.split(".").at(-1)));
const compiler = new API({ cwd: root });
const openProjects = process.argv.slice(2).map((config) => resolve(config));
/** @type {Set<string>} */
const faults = new Set();

for (const { program, checker } of compiler.createSnapshot({ openProjects }).getProjects()) {
  for (const path of program.getSourceFileNames().filter((name) => !/node_modules|\.d\.ts$/.test(name))) {
    const file = program.getSourceFile(path);
    const names = (file ? namesUsedIn(file) : []).filter(({ text }) => suspects.has(text));
    for (const [index, symbol] of checker.getSymbolAtLocation(names).entries()) {
      if (!symbol?.declarations.some((declaration) => /\/lib\.[\w.]+\.d\.ts$/.test(declaration.path))) continue;
      const used = documentedNames(checker, /** @type {Name} */ (names[index]), symbol).find((use) => missing.has(use));
      if (used) faults.add(`${relative(root, path)} uses ${used}, which is not in ${missing.get(used)?.join(", ")}.`);
    }
  }
}
compiler.close();

for (const fault of faults) console.error(fault);
process.exitCode = faults.size > 0 ? 1 : 0;
