import { type Fault, formatPath, isJsonObject, type JsonObject, SaysoError, visibleText } from "@sayso/protocol";
import type { Language } from "../types.ts";

const MOST_FAULTS = 50;

/** A position in a mandate, and the list to which faults there are added. */
export class Position {
  readonly language: Language;
  readonly faults: Fault[];
  readonly #path: Fault["path"];

  constructor(language: Language, faults: Fault[] = [], path: Fault["path"] = []) {
    this.language = language;
    this.faults = faults;
    this.#path = path;
  }

  at(step: string | number): Position {
    return new Position(this.language, this.faults, [...this.#path, step]);
  }

  fault(message: string): void {
    if (this.faults.length < MOST_FAULTS) this.faults.push({ path: this.#path, message });
  }
}

export interface Check {
  (value: unknown, position: Position): void;
  /** As much of it as JSON Schema can say, for editors. Without one, they take any value. */
  schema?: JsonObject;
}

export function described(schema: JsonObject, check: Check): Check {
  return Object.assign(check, { schema });
}

export function invalidMandate(faults: Fault[]): SaysoError {
  const shown = faults.slice(0, 5).map(({ path, message }) => {
    return `${path.length > 0 ? visibleText(formatPath(path).slice(0, 120)) : "it"} ${message}`;
  });
  const more = faults.length > shown.length ? "; and more" : "";
  return new SaysoError("invalid_mandate", `The mandate is not valid: ${shown.join("; ")}${more}.`, { faults });
}

/** Text that is not blank. `faultIn` says what else is wrong with it, if anything. */
export function text(longest: number, faultIn?: (text: string, language: Language) => string | undefined): Check {
  return described({ type: "string", minLength: 1, maxLength: longest }, (value, position) => {
    if (typeof value !== "string") return position.fault("must be text");
    if (value.trim() === "") return position.fault("must not be empty");
    if (value.length > longest) return position.fault(`is longer than the limit of ${longest} characters`);
    const fault = faultIn?.(value, position.language);
    if (fault) position.fault(fault);
  });
}

export function choice(...words: string[]): Check {
  return described({ enum: words }, (value, position) => {
    if (!words.includes(value as string)) position.fault(`must be one of ${words.join(", ")}`);
  });
}

export const flag = described({ type: "boolean" }, (value, position) => {
  if (typeof value !== "boolean") position.fault("must be true or false, without quotes");
});

/** One item, or a list of them. */
export function oneOrMore(checkItem: Check): Check {
  return described({ anyOf: [checkItem.schema ?? {}, list(checkItem).schema ?? {}] }, (value, position) =>
    (Array.isArray(value) ? list(checkItem) : checkItem)(value, position),
  );
}

export function wholeNumber(least: number, most: number): Check {
  return described({ type: "integer", minimum: least, maximum: most }, (value, position) => {
    const fits = Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
    if (!fits) position.fault(`must be a whole number from ${least} to ${most}`);
  });
}

export function list(checkItem: Check, { least = 1, most = 10_000 } = {}): Check {
  return described(
    { type: "array", items: checkItem.schema ?? {}, minItems: least, maxItems: most },
    (value, position) => {
      if (!Array.isArray(value)) return position.fault("must be a list");
      if (value.length < least) return position.fault("must not be an empty list");
      if (value.length > most) return position.fault(`has more than the limit of ${most.toLocaleString("en")} items`);
      for (const [index, item] of value.entries()) checkItem(item, position.at(index));
    },
  );
}

/** A field that language 1 does not have. */
export function inLanguage2(check: Check): Check {
  return described({ ...check.schema, description: 'Needs "language": 2.' }, (value, position) => {
    if (position.language === 1) position.fault('needs "language": 2 at the top of the mandate');
    else check(value, position);
  });
}

/** An object with these fields only. `checkWhole` is for faults that lie between fields. */
export function object(
  fields: Record<string, Check>,
  required: string[],
  checkWhole?: (value: JsonObject, position: Position) => void,
): Check {
  const properties = Object.fromEntries(Object.entries(fields).map(([key, { schema = {} }]) => [key, schema]));
  return described({ type: "object", properties, required, additionalProperties: false }, (value, position) => {
    if (!isJsonObject(value)) return position.fault("must be an object");
    for (const [key, member] of Object.entries(value)) {
      if (member === undefined) continue;
      if (Object.hasOwn(fields, key)) fields[key]?.(member, position.at(key));
      else position.at(key).fault(`is not a known field (known here: ${Object.keys(fields).join(", ")})`);
    }
    for (const key of required) if (value[key] === undefined) position.at(key).fault("is required");
    checkWhole?.(value, position);
  });
}
