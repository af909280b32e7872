import { isJsonObject, type Json, type JsonObject } from "@sayso/protocol";
import { patternFault } from "../match/pattern.ts";
import type { Condition, Mandate } from "../types.ts";
import { invalidMandate, Position } from "./checks.ts";
import { TEST_GROUPS } from "./condition.ts";
import { languageOf } from "./language.ts";
import { checkSize, readMandate } from "./read.ts";
import { tidyDuration, tidyInstant } from "./spellings.ts";

/** Mends what has only one meaning, and leaves the rest for `readMandate` to name. */
type Tidy = (value: Json) => Json;

const keep: Tidy = (value) => value;

function ifText(tidy: (text: string) => string): Tidy {
  return (value) => (typeof value === "string" ? tidy(value) : value);
}

function each(tidy: Tidy): Tidy {
  return (value) => (Array.isArray(value) ? value.map(tidy) : tidy(value));
}

function listOf(tidy: Tidy): Tidy {
  return (value) => each(tidy)(typeof value === "string" ? [value] : value);
}

const squash = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

function fields(known: Record<string, Tidy>): Tidy {
  return (value) => {
    if (!isJsonObject(value)) return value;
    const taken = new Set(Object.keys(value));
    const members = Object.entries(value).map(([typed, member]) => {
      const [key, tidy] = Object.entries(known).find(([name]) => squash(name) === squash(typed)) ?? [];
      // A second spelling of one field stays as typed, and is then refused.
      if (!key || !tidy || (key !== typed && taken.has(key))) return [typed, member];
      taken.add(key);
      return [key, tidy(member)];
    });
    return Object.fromEntries(members) as JsonObject;
  };
}

const trim = ifText((text) => text.trim());
const keyword = ifText((text) => text.trim().toLowerCase());
const arg = ifText((text) => text.trim().replace(/^\$paths$/i, "$$paths"));
const path = ifText((text) => text.trim().replace(/^\$(project|scratch)\b/i, (folder) => folder.toLowerCase()));
const deed = ifText((text) =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-"),
);
const digits: Tidy = (value) => (typeof value === "string" && /^\s*\d{1,9}\s*$/.test(value) ? Number(value) : value);
const duration = ifText(tidyDuration);
const expiresAt = ifText(tidyInstant);

const condition = fields({
  arg,
  equals: keep,
  oneOf: keep,
  min: keep,
  max: keep,
  moreThan: keep,
  lessThan: keep,
  within: listOf(path),
  glob: listOf(path),
  except: listOf(path),
  host: listOf(keyword),
  matches: keep,
  shell: listOf(trim),
  does: listOf(deed),
  doesNot: listOf(deed),
});

/** A condition with several tests means all of them. */
function oneTestEach(value: Json): Json[] {
  if (!isJsonObject(value)) return [value];
  const groups = TEST_GROUPS.filter((keys) => keys.some((key) => key in value));
  if (groups.length < 2) return [value];
  return groups.map((group) => {
    const others = groups.filter((other) => other !== group).flat();
    if (!group.some((key) => key === "within" || key === "glob")) others.push("except");
    return Object.fromEntries(Object.entries(value).filter(([key]) => !others.includes(key)));
  });
}

const rule = fields({
  id: trim,
  effect: keyword,
  description: trim,
  server: each(trim),
  tool: each(trim),
  action: each(keyword),
  contained: keep,
  outside: keep,
  when: (value) =>
    Array.isArray(value) || isJsonObject(value) ? [value].flat().map(condition).flatMap(oneTestEach) : value,
  expiresAt,
  approvals: keep,
  limit: fields({ per: duration, calls: keep, sum: fields({ arg, max: keep }) }),
});

const sandbox = fields({
  write: listOf(path),
  hide: listOf(path),
  show: listOf(path),
  hosts: listOf(keyword),
  ports: (value) => [value].flat().map(digits),
  variables: listOf(trim),
});

const mandate = fields({
  language: digits,
  name: trim,
  expiresAt,
  default: keyword,
  requests: fields({ openFor: duration, coolFor: duration }),
  safeVariables: listOf(trim),
  sandbox,
  rules: each(rule),
});

/** `$schema` is for editors. Language 1 is written by leaving the field out, the form that first-release clients read. */
function withoutUnsigned(value: Json): Json {
  if (!isJsonObject(value)) return value;
  const { $schema: _, ...rest } = value;
  if (rest.language === 1) delete rest.language;
  return rest;
}

function checkPattern({ matches }: Condition, position: Position): void {
  const fault = matches === undefined ? undefined : patternFault(matches);
  if (fault) position.at("matches").fault(fault);
}

/** A mandate as people type it, in the one clean form that gets signed. */
export function tidyMandate(value: unknown): Mandate {
  checkSize(value);
  const clean = readMandate(withoutUnsigned(mandate(value as Json)));
  const rules = new Position(languageOf(clean)).at("rules");
  for (const [index, { when = [] }] of clean.rules.entries()) {
    for (const [step, test] of when.entries()) checkPattern(test, rules.at(index).at("when").at(step));
  }
  if (rules.faults.length > 0) throw invalidMandate(rules.faults);
  return clean;
}
