import { canonicalJson, type Json } from "@sayso/protocol";
import { DEEDS, type Deed } from "../effects/deeds.ts";
import { hostOf, REGISTRIES } from "../match/host.ts";
import { isAnchored } from "../paths/spelling.ts";
import { isSelector } from "../schema/language.ts";
import { type Condition, type Effect, EVERY_PATH, type Language } from "../types.ts";
import { mailboxDomains } from "./mailboxes.ts";
import { alternatives, anyOf, literal, type Phrase, say, series } from "./phrase.ts";

/** As JSON, so that the text "5" and the number 5 differ. */
const value = (json: Json): Phrase => literal(canonicalJson(json));

export function folder(path: string): Phrase {
  if (path === "$scratch") return say`the agent's scratch folders`;
  if (path === "$project") return say`the project folder`;
  return path === "~" ? say`the home folder` : literal(path);
}

function glob(pattern: string, allowing: boolean): Phrase {
  if (isAnchored(pattern) || pattern.startsWith("**")) return literal(pattern);
  return say`${literal(pattern)} (in ${allowing ? "the project folder" : "any folder"})`;
}

/** The parsed name, in which a look-alike letter shows as `xn--`. */
export function host(listed: string): Phrase {
  if (listed === REGISTRIES) return say`the machine's package registries`;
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

function deeds(list: Deed[]): Phrase {
  return series(
    list.map((deed) => [DEEDS[deed].says]),
    "or",
  );
}

function range({ min, max, moreThan, lessThan }: Condition): Phrase {
  if (min !== undefined && max !== undefined) return say`is a number from ${value(min)} to ${value(max)}`;
  const bounds = [
    min !== undefined && say`at least ${value(min)}`,
    moreThan !== undefined && say`more than ${value(moreThan)}`,
    max !== undefined && say`at most ${value(max)}`,
    lessThan !== undefined && say`less than ${value(lessThan)}`,
  ].filter((bound) => bound !== false);
  const negative = (min ?? moreThan) === undefined ? ", negative ones included" : "";
  return say`is a number of ${series(bounds, "and")}${negative}`;
}

function test(condition: Condition, allowing: boolean): Phrase {
  const { equals, oneOf, within, glob: globs, except, host: hosts, matches, shell, does, doesNot } = condition;
  const exceptions = except ? say`, other than ${anyOf(except)}` : [];
  if (shell && allowing) return allowedCommands(shell);
  if (shell) return say`runs ${anyOf(shell)}, even among other words or through another program`;
  if (does) return allowing ? say`only ${deeds(does)}` : deeds(does);
  if (doesNot) return say`is not one that ${deeds(doesNot)}`;
  if (within) return say`is in ${series(within.map(folder), "or")}${exceptions}`;
  if (globs) {
    const patterns = globs.map((pattern) => glob(pattern, allowing));
    return say`matches ${series(patterns, "or")}${allowing ? "" : ", in any letter case"}${exceptions}`;
  }
  if (hosts) return say`is a web address on ${series(hosts.map(host), "or")}`;
  const domains = matches && mailboxDomains(matches);
  if (domains) return say`is one email address at ${anyOf(domains)}`;
  if (matches !== undefined) return say`matches the regular expression ${literal(matches)} in full`;
  if (oneOf) return say`is ${series(oneOf.map(value), "or")}`;
  return equals === undefined ? range(condition) : say`is exactly ${value(equals)}`;
}

/** What each selector picks, after "every" or "any". */
const SELECTED = new Map([
  [EVERY_PATH, "path that the call names"],
  ["$reads", "file that the call reads"],
  ["$writes", "file that the call writes or deletes"],
  ["$deletes", "file that the call deletes"],
  ["$url", "address that the call reaches"],
  ["$branches", "branch that the command pushes to"],
]);

/** A clause that follows "when". */
export function explainCondition(condition: Condition, effect: Effect, language: Language = 2): Phrase {
  const allowing = effect === "allow";
  const { arg, shell, does, doesNot } = condition;
  const selected = isSelector(arg, language) && SELECTED.get(arg);
  if (selected) return say`${allowing ? "every" : "any"} ${selected} ${test(condition, allowing)}`;
  const isLine = arg === "$command" && language > 1;
  if (!(shell || does || doesNot))
    return say`${isLine ? "the whole shell line" : literal(arg)} ${test(condition, allowing)}`;
  const place = arg === "command" || isLine ? [] : say` in ${literal(arg)}`;
  return say`${allowing ? "the" : "a"} shell command${place} ${test(condition, allowing)}`;
}
