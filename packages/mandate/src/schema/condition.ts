import { compareNumbers, isJsonNumber, type JsonObject } from "@sayso/protocol";
import { globFault } from "../match/glob.ts";
import { hostFault } from "../match/host.ts";
import { isAnchored } from "../paths/spelling.ts";
import { EVERY_PATH } from "../types.ts";
import { type Check, list, object, type Position, text } from "./checks.ts";

/** The tests of a condition. A condition has the fields of one group. */
export const TEST_GROUPS = [
  ["equals"],
  ["oneOf"],
  ["min", "max"],
  ["within"],
  ["glob"],
  ["host"],
  ["matches"],
  ["shell"],
];

const anything: Check = () => {};

const number: Check = (value, position) => {
  if (!isJsonNumber(value)) position.fault("must be a number, without quotes");
};

export const argument = text(256, (arg) => {
  if (arg !== EVERY_PATH && /^\$paths?\b/i.test(arg)) return `must be spelled ${EVERY_PATH}`;
  if (/\[(\d*|\*)\]/.test(arg)) return "steps through lists by itself: write edits.path";
  return arg.split(".").includes("") ? "must be a name, or names joined by dots" : undefined;
});

function folderFault(folder: string): string | undefined {
  if (!isAnchored(folder)) return "must be an absolute folder, or start with $project or ~";
  return folder.includes("*") ? "is a folder, so * has no meaning in it: use glob for a pattern" : undefined;
}

function shellFault(pattern: string): string | undefined {
  const chained = /\s(\|\|?|&&|>>?)\s/.test(pattern);
  return chained ? "must be one command: each command and redirect of a line is judged separately" : undefined;
}

function checkTests(condition: JsonObject, position: Position): void {
  const [group, another] = TEST_GROUPS.filter((keys) => keys.some((key) => condition[key] !== undefined));
  const { arg, min, max, host, shell } = condition;
  if (!group) position.fault(`needs a test: ${TEST_GROUPS.flat().join(", ")}`);
  else if (another) position.fault("has more than one test: give each a condition of its own");
  else if (arg === EVERY_PATH && (min ?? max ?? host ?? shell) !== undefined) {
    position.fault(`can test ${EVERY_PATH} only with within, glob, matches, equals or oneOf`);
  } else if (isJsonNumber(min) && isJsonNumber(max) && compareNumbers(min, max) > 0) {
    position.at("min").fault("is greater than max");
  }
}

export const condition = object(
  {
    arg: argument,
    equals: anything,
    oneOf: list(anything),
    min: number,
    max: number,
    within: list(text(4096, folderFault)),
    glob: list(text(1024, globFault)),
    host: list(text(255, hostFault)),
    matches: text(1024),
    shell: list(text(1024, shellFault)),
  },
  ["arg"],
  checkTests,
);
