import { isJsonObject, type Json, type JsonObject } from "@sayso/protocol";
import { fold } from "../match/wildcard.ts";
import type { Budget } from "./budget.ts";

/** Stands for a value that cannot be known. */
export const UNREADABLE = Symbol("unreadable");

/** `undefined` is an absent value. */
export type Selected = Json | undefined | typeof UNREADABLE;

/** The values at a dotted path, which steps through lists. With `spread`, a list at the end gives its elements. */
export function select(root: JsonObject, arg: string, spread: boolean, budget: Budget): Selected[] {
  const steps = arg.split(".");
  const found: Selected[] = steps.length > 1 && Object.hasOwn(root, arg) ? [UNREADABLE] : [];
  const visit = (value: Json | undefined, depth: number): void => {
    const step = steps[depth];
    if (Array.isArray(value) && (step !== undefined || spread)) {
      if (step !== undefined && /^\d+$/.test(step)) visit(value[Number(step)], depth + 1);
      else if (value.length === 0) found.push(undefined);
      else if (!budget.spend(32 * value.length)) found.push(UNREADABLE);
      else for (const item of value) visit(item, depth);
    } else if (step === undefined) {
      found.push(value);
    } else if (isJsonObject(value)) {
      if (mayHaveTwin(value, step, budget)) found.push(UNREADABLE);
      visit(Object.hasOwn(value, step) ? value[step] : undefined, depth + 1);
    } else {
      found.push(value === undefined || value === null ? undefined : UNREADABLE);
    }
  };
  visit(root, 0);
  return found;
}

/** Some servers read `Path` as `path`. */
function mayHaveTwin(object: JsonObject, key: string, budget: Budget): boolean {
  if (budget.exhausted) return true;
  const keys = Object.keys(object);
  // Listing a very large object's keys is slower for each.
  if (!budget.charge((keys.length > 10_000 ? 256 : 64) * keys.length)) return true;
  const folded = fold(key);
  return keys.some((other) => other !== key && other.length <= 3 * key.length && fold(other) === folded);
}
