import { canonicalJson, type Json } from "@sayso/protocol";
import { hostOf } from "../match/host.ts";
import { isAnchored } from "../paths/spelling.ts";
import { type Condition, type Effect, EVERY_PATH } from "../types.ts";
import { alternatives, anyOf, literal, type Phrase, say, series } from "./phrase.ts";

/** As JSON, so that the text "5" and the number 5 differ. */
const value = (json: Json): Phrase => literal(canonicalJson(json));

function folder(path: string): Phrase {
  if (path === "$project") return say`the project folder`;
  return path === "~" ? say`the home folder` : literal(path);
}

function glob(pattern: string, allowing: boolean): Phrase {
  if (isAnchored(pattern) || pattern.startsWith("**")) return literal(pattern);
  return say`${literal(pattern)} (in ${allowing ? "the project folder" : "any folder"})`;
}

/** The parsed name, in which a look-alike letter shows as `xn--`. */
function host(listed: string): Phrase {
  const written = listed.replace(/^\*\./, "");
  const parsed = hostOf(`http://${written}`)?.name ?? written;
  const name = parsed === written ? literal(written) : say`${literal(written)} (that is, ${literal(parsed)})`;
  return written === listed ? name : say`any subdomain of ${name}`;
}

function allowedCommands(patterns: string[]): Phrase {
  const isOpen = (pattern: string): boolean => /(^|\s)\*$/.test(pattern);
  const prefixes = patterns.filter(isOpen).map((pattern) => pattern.slice(0, -1).trimEnd());
  const named = prefixes.filter((prefix) => prefix !== "");
  const whole = patterns.filter((pattern) => !isOpen(pattern));
  const ways = alternatives([
    named.length < prefixes.length && say`is any command at all`,
    named.length > 0 && say`starts with ${anyOf(named)}`,
    whole.length > 0 && say`is exactly ${anyOf(whole)}`,
  ]);
  const hasWildcard = [...named, ...whole].some((pattern) => pattern.includes("*"));
  return hasWildcard ? say`${ways} (${literal("*")} stands for any characters)` : ways;
}

function test(condition: Condition, allowing: boolean): Phrase {
  const { equals, oneOf, min, max, within, glob: globs, host: hosts, matches, shell } = condition;
  if (shell && allowing) return allowedCommands(shell);
  if (shell) return say`runs ${anyOf(shell)}, even among other words or through another program`;
  if (within) return say`is in ${series(within.map(folder), "or")}`;
  if (globs) {
    const patterns = globs.map((pattern) => glob(pattern, allowing));
    return say`matches ${series(patterns, "or")}${allowing ? "" : ", in any letter case"}`;
  }
  if (hosts) return say`is a web address on ${series(hosts.map(host), "or")}`;
  if (matches !== undefined) return say`matches the regular expression ${literal(matches)} in full`;
  if (oneOf) return say`is ${series(oneOf.map(value), "or")}`;
  if (min !== undefined && max !== undefined) return say`is a number from ${value(min)} to ${value(max)}`;
  if (min !== undefined) return say`is a number of at least ${value(min)}`;
  if (max !== undefined) return say`is a number of at most ${value(max)}, negative ones included`;
  return say`is exactly ${value(equals ?? null)}`;
}

/** A clause that follows "when". */
export function explainCondition(condition: Condition, effect: Effect): Phrase {
  const allowing = effect === "allow";
  const quantifier = allowing ? "every" : "any";
  const { arg, shell } = condition;
  if (arg === EVERY_PATH) return say`${quantifier} path that the call names ${test(condition, allowing)}`;
  if (!shell) return say`${literal(arg)} ${test(condition, allowing)}`;
  const place = arg === "command" ? [] : say` in ${literal(arg)}`;
  return say`${allowing ? "the" : "a"} shell command${place} ${test(condition, allowing)}`;
}
