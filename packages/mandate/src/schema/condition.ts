import { compareNumbers, isJsonNumber, type JsonObject } from "@sayso/protocol";
import { DEED_NAMES } from "../effects/deeds.ts";
import { globFault } from "../match/glob.ts";
import { hostFault } from "../match/host.ts";
import { anchorsIn, isAnchored } from "../paths/spelling.ts";
import { EVERY_PATH, type Language, SELECTORS } from "../types.ts";
import { type Check, choice, described, inLanguage2, list, object, type Position, text } from "./checks.ts";
import { isSelector } from "./language.ts";

/** The tests of a condition. A condition has the fields of one group. */
export const TEST_GROUPS = [
  ["equals"],
  ["oneOf"],
  ["min", "max", "moreThan", "lessThan"],
  ["within"],
  ["glob"],
  ["host"],
  ["matches"],
  ["shell"],
  ["does"],
  ["doesNot"],
];

const TEXT_TESTS = ["matches", "equals", "oneOf"];
const PATH_TESTS = ["within", "glob", ...TEXT_TESTS];
const SELECTOR_TESTS: Record<(typeof SELECTORS)[number], string[]> = {
  $paths: PATH_TESTS,
  $reads: PATH_TESTS,
  $writes: PATH_TESTS,
  $deletes: PATH_TESTS,
  $command: ["shell", "does", "doesNot", ...TEXT_TESTS],
  $url: ["host", ...TEXT_TESTS],
  $branches: TEXT_TESTS,
};

const anything: Check = () => {};

const number = described({ type: "number" }, (value, position) => {
  if (!isJsonNumber(value)) position.fault("must be a number, without quotes");
});

/** A selector that is nearly right would name an argument that no call has, and a deny rule would then match nothing. */
function selectorFault(arg: string, language: Language): string | undefined {
  if (isSelector(arg, language)) return undefined;
  if (/^\$paths?\b/i.test(arg)) return `must be spelled ${EVERY_PATH}`;
  const stem = /^\$(read|write|delete|command|url|branch)(e?s)?\b/i.exec(arg)?.[1]?.toLowerCase();
  const meant = language > 1 && stem && SELECTORS.find((selector) => selector.startsWith(`$${stem}`));
  return meant ? `must be spelled ${meant}` : undefined;
}

export const argument = text(256, (arg, language) => {
  const misspelt = selectorFault(arg, language);
  if (misspelt) return misspelt;
  if (/\[(\d*|\*)\]/.test(arg)) return "steps through lists by itself: write edits.path";
  return arg.split(".").includes("") ? "must be a name, or names joined by dots" : undefined;
});

export function folderFault(folder: string, language: Language): string | undefined {
  if (!isAnchored(folder, language)) return `must be an absolute folder, or start with ${anchorsIn(language)}`;
  return folder.includes("*") ? "is a folder, so * has no meaning in it: use glob for a pattern" : undefined;
}

function shellFault(pattern: string): string | undefined {
  const chained = /\s(\|\|?|&&|>>?)\s/.test(pattern);
  return chained ? "must be one command: each command and redirect of a line is judged separately" : undefined;
}

function checkRange({ min, max, moreThan, lessThan }: JsonObject, position: Position): void {
  if (min !== undefined && moreThan !== undefined) position.fault("has both min and moreThan: keep one");
  if (max !== undefined && lessThan !== undefined) position.fault("has both max and lessThan: keep one");
  const [low, high] = [min ?? moreThan, max ?? lessThan];
  if (!isJsonNumber(low) || !isJsonNumber(high)) return;
  const order = compareNumbers(low, high);
  if (min !== undefined && max !== undefined) {
    if (order > 0) position.at("min").fault("is greater than max");
  } else if (order >= 0) position.fault("has bounds that no number fits between");
}

function checkTests(condition: JsonObject, position: Position): void {
  const [group, another] = TEST_GROUPS.filter((keys) => keys.some((key) => condition[key] !== undefined));
  const { arg, except, within, glob } = condition;
  const fitting = isSelector(arg, position.language) ? SELECTOR_TESTS[arg as typeof EVERY_PATH] : undefined;
  if (!group) position.fault(`needs a test: ${TEST_GROUPS.flat().join(", ")}`);
  else if (another) position.fault("has more than one test: give each a condition of its own");
  else if (fitting && !group.some((test) => fitting.includes(test))) {
    position.fault(`can test ${arg} only with ${fitting.slice(0, -1).join(", ")} or ${fitting.at(-1)}`);
  } else if (except !== undefined && (within ?? glob) === undefined) {
    position.at("except").fault("goes with within or glob");
  } else checkRange(condition, position);
}

const deeds = inLanguage2(list(choice(...DEED_NAMES)));

export const condition = object(
  {
    arg: argument,
    equals: anything,
    oneOf: list(anything),
    min: number,
    max: number,
    moreThan: inLanguage2(number),
    lessThan: inLanguage2(number),
    within: list(text(4096, folderFault)),
    glob: list(text(1024, globFault)),
    except: inLanguage2(list(text(1024, globFault))),
    host: list(text(255, hostFault)),
    matches: text(1024),
    shell: list(text(1024, shellFault)),
    does: deeds,
    doesNot: deeds,
  },
  ["arg"],
  checkTests,
);
