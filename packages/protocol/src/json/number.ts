import { ExactNumber, type JsonNumber } from "./value.ts";

/** The value `sign × 0.digits × 10^exponent`; `digits` neither starts nor ends with 0. */
export interface Decimal {
  sign: -1 | 0 | 1;
  digits: string;
  exponent: number;
}

export function toDecimal(number: JsonNumber | string): Decimal {
  const [mantissa = "", power = "0"] = String(number).toLowerCase().split("e");
  const [whole = "", fraction = ""] = mantissa.replace("-", "").split(".");
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first === -1) return { sign: 0, digits: "", exponent: 0 };
  let end = all.length;
  while (all[end - 1] === "0") end--;
  return {
    sign: mantissa.startsWith("-") ? -1 : 1,
    digits: all.slice(first, end),
    exponent: whole.length - first + Number(power),
  };
}

/** Compares decimal values exactly: negative, zero or positive. */
export function compareNumbers(a: JsonNumber, b: JsonNumber): number {
  if (typeof a === "number" && typeof b === "number") return Math.sign(a - b);
  const x = toDecimal(a);
  const y = toDecimal(b);
  if (x.sign !== y.sign) return Math.sign(x.sign - y.sign);
  if (x.exponent !== y.exponent) return x.exponent > y.exponent ? x.sign : -x.sign;
  if (x.digits === y.digits) return 0;
  return x.digits > y.digits ? x.sign : -x.sign;
}

/** A JSON number literal as a double, or as its own text where printing the double would give another value. */
export function readNumber(literal: string): JsonNumber {
  const double = Number(literal);
  if (String(double) === literal) return double;
  const exact = new ExactNumber(literal);
  return Number.isFinite(double) && compareNumbers(double, exact) === 0 ? double : exact;
}
