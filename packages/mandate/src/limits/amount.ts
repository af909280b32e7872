import { type JsonNumber, toDecimal } from "@sayso/protocol";

/** Digits kept on each side of the point. */
const DIGITS = 40;

/** An amount as an exact whole number of 10^-40; undefined if it is negative or has too many digits. */
export function toUnits(amount: JsonNumber | string): bigint | undefined {
  const { sign, digits, exponent } = toDecimal(amount);
  const zeros = DIGITS + exponent - digits.length;
  if (sign < 0 || exponent > DIGITS || !(zeros >= 0)) return undefined;
  return BigInt(digits + "0".repeat(zeros));
}

/** For amounts that were checked before they were stored. */
export function storedUnits(amount: JsonNumber | string): bigint {
  const units = toUnits(amount);
  if (units === undefined) throw new RangeError("An amount is negative or has too many digits.");
  return units;
}

export function fromUnits(units: bigint): string {
  const digits = units.toString().padStart(DIGITS + 1, "0");
  const fraction = digits.slice(-DIGITS).replace(/0+$/, "");
  return digits.slice(0, -DIGITS) + (fraction && `.${fraction}`);
}

/** `max - used`, exactly, and never below 0. */
export function amountLeft(max: string, used: string): string {
  const spent = toUnits(used);
  const cap = storedUnits(max);
  return spent === undefined || spent > cap ? "0" : fromUnits(cap - spent);
}
