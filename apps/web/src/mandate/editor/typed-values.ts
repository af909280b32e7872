import { visibleJson } from "@sayso/mandate/explain";
import { type Fault, type Json, parseJson, readNumber, visibleText } from "@sayso/protocol";

// Between a mandate's values and what people type for them. What cannot be read is passed on, for the schema to name.

export function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function namesOf(text: string): string[] {
  return linesOf(text.replaceAll(",", "\n"));
}

/** How tall a text box should be for its lines. */
export function rowsFor(text: string): number {
  return Math.min(10, Math.max(2, text.split("\n").length));
}

export function numberOf(text: string): Json | undefined {
  const typed = text.trim();
  if (typed === "") return undefined;
  const [, sign = "", digits] = /^(-?)0*(\d+(?:\.\d+)?(?:e[+-]?\d+)?)$/i.exec(typed.replace(/^(-?)\./, "$10.")) ?? [];
  return digits === undefined ? typed : readNumber(sign + digits);
}

/** JSON where it is JSON, and otherwise the text itself. */
export function jsonOf(text: string): Json {
  try {
    return parseJson(text);
  } catch {
    return text.trim();
  }
}

export function typedJson(value: Json): string {
  const isPlain = typeof value === "string" && value !== "" && jsonOf(value) === value && visibleText(value) === value;
  return isPlain ? value : visibleJson(value);
}

/** For a `datetime-local` input. */
export function localTime(instant: string | undefined): string {
  if (!instant) return "";
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function instantOf(local: string): string | undefined {
  const date = new Date(local);
  return Number.isNaN(date.getTime()) ? local || undefined : date.toISOString().replace(".000Z", "Z");
}

/** Leaves out the members that have no value. */
export function given<Value extends object>(members: Value): Value {
  return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined)) as Value;
}

/** The schema speaks of JSON. A form has to speak of its own fields. */
const FORM_WORDS: [RegExp, string][] = [
  [/^must be a number, without quotes$/, "must be a number such as 1500 or 19.99"],
  [/^must not be an empty list$/, "must not be empty"],
  [/^is greater than \w+$/, "is greater than the upper bound, so no number fits"],
  [/^must be a date that exists.*/, "must be a date and time, with a year of four digits"],
  [/^steps through lists by itself: write/, "needs no brackets, since dots step through lists too: write"],
  [/^can test (\S+) only with .*/, "test does not fit $1"],
  [/^has both min and moreThan.*/, "has both “At least” and “More than”: keep one"],
  [/^has both max and lessThan.*/, "has both “At most” and “Less than”: keep one"],
  [/^is required, unless.*/, "is required"],
  [/, so it needs the action shell$/, ", so the rule must be about running one"],
  [
    /^is not an RE2 pattern \((?:error parsing regexp: )?(.*?)(?:: `.*)?\)$/,
    "is not a regular expression that Sayso can read: $1",
  ],
  [/: use glob for a pattern$/, ": for a pattern, choose “matches a path pattern”"],
];

/** The first fault at or under a position, as a sentence for the field that stands there. */
export function faultAt(faults: Fault[], ...path: Fault["path"]): string | undefined {
  const fault = faults.find((each) => path.every((step, at) => each.path[at] === step));
  if (!fault) return undefined;
  const item = fault.path.at(-1);
  const message = FORM_WORDS.reduce((text, [schema, form]) => text.replace(schema, form), fault.message);
  return `${typeof item === "number" && fault.path.length > path.length ? `Item ${item + 1}` : "This"} ${message}.`;
}
