// Stands in for zod/mini in the hook's bundle, where building the schemas would take a tenth of each call.
// A schema here only notes how it was described. A value that plainly fits passes; zod itself judges any other.
import type { ZodMiniType } from "zod/mini";

type Shape = Record<string, Plan>;
type Zod = Record<string, (...args: unknown[]) => ZodMiniType>;

class Plan {
  readonly kind: string;
  readonly args: unknown[];
  readonly checks: Plan[];

  constructor(kind: string, args: unknown[], checks: Plan[] = []) {
    this.kind = kind;
    this.args = args;
    this.checks = checks;
  }

  check(...checks: Plan[]): Plan {
    return new Plan(this.kind, this.args, [...this.checks, ...checks]);
  }

  safeParse(value: unknown): unknown {
    return fits(this, value) ? { success: true, data: value } : (build(this) as ZodMiniType).safeParse(value);
  }
}

const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function fitsShape(shape: Shape, value: unknown): boolean {
  return (
    isPlainObject(value) &&
    Object.keys(value).every((key) => Object.hasOwn(shape, key)) &&
    Object.entries(shape).every(([key, plan]) => (key in value ? fits(plan, value[key]) : plan.kind === "optional"))
  );
}

const isInstant = (text: string): boolean =>
  text.length === 24 && !Number.isNaN(Date.parse(text)) && new Date(text).toISOString() === text;

/** Each is true only where zod would accept the value and change nothing. A kind that is not here never fits. */
const FITS: Record<string, (first: never, value: never) => boolean> = {
  string: (_: unknown, value: unknown) => typeof value === "string",
  int: (_: unknown, value: unknown) => Number.isSafeInteger(value),
  boolean: (_: unknown, value: unknown) => typeof value === "boolean",
  literal: (wanted: unknown, value: unknown) => value === wanted,
  enum: (words: unknown[], value: unknown) => words.includes(value),
  custom: (accepts: (value: unknown) => unknown, value: unknown) => accepts(value) === true,
  datetime: ({ precision }: { precision?: number } = {}, value: unknown) =>
    precision === 3 && typeof value === "string" && isInstant(value),
  optional: (plan: Plan, value: unknown) => value === undefined || fits(plan, value),
  nullable: (plan: Plan, value: unknown) => value === null || fits(plan, value),
  array: (plan: Plan, value: unknown) => Array.isArray(value) && [...value].every((item) => fits(plan, item)),
  object: fitsShape,
  strictObject: fitsShape,
  regex: (pattern: RegExp, value: string) => value.search(pattern) !== -1,
  minLength: (least: number, value: string) => [...value].length >= least,
  maxLength: (most: number, value: string) => value.length <= most,
  gte: (least: number, value: number) => value >= least,
};

function fits({ kind, args, checks }: Plan, value: unknown): boolean {
  return FITS[kind]?.(args[0] as never, value as never) === true && checks.every((check) => fits(check, value));
}

/** The same description, given to zod. */
function build(part: unknown): unknown {
  if (Array.isArray(part)) return part.map(build);
  if (isPlainObject(part)) return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, build(each)]));
  if (!(part instanceof Plan)) return part;
  const zod = require("zod/mini");
  const { kind, args, checks } = part;
  const make = ((kind === "datetime" ? zod.iso : zod) as Zod)[kind] as Zod[string];
  const schema = kind === "lazy" ? make(() => build((args[0] as () => Plan)())) : make(...args.map(build));
  return checks.length === 0 ? schema : schema.check(...(checks.map(build) as []));
}

const planOf =
  (kind: string) =>
  (...args: unknown[]): Plan =>
    new Plan(kind, args);

export const array = planOf("array");
export const boolean = planOf("boolean");
export const custom = planOf("custom");
export const discriminatedUnion = planOf("discriminatedUnion");
export const extend = planOf("extend");
export const gte = planOf("gte");
export const int = planOf("int");
export const iso = { datetime: planOf("datetime") };
export const lazy = planOf("lazy");
export const literal = planOf("literal");
export const lte = planOf("lte");
export const maxLength = planOf("maxLength");
export const minLength = planOf("minLength");
export const nullable = planOf("nullable");
export const number = planOf("number");
export const object = planOf("object");
export const optional = planOf("optional");
export const regex = planOf("regex");
export const strictObject = planOf("strictObject");
export const string = planOf("string");
export const union = planOf("union");
const enumOf = planOf("enum");

export { enumOf as enum };
