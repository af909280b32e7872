import { visibleText } from "@sayso/protocol";
import { DEEDS, type Deed } from "../effects/deeds.ts";
import type { Effect, Rule } from "../types.ts";
import type { Finding } from "./finding.ts";

export type Lapse = "expired" | "revoked" | undefined;

const MOST_NAMED = 3;
const VERBS = { allow: "Allowed", hold: "Held", deny: "Denied" };

function named(rules: Pick<Rule, "id">[]): string {
  const ids = rules.slice(0, MOST_NAMED).map(({ id }) => `"${visibleText(id)}"`);
  const more = rules.length > MOST_NAMED ? ` and ${rules.length - MOST_NAMED} more` : "";
  return `${rules.length === 1 ? "rule" : "rules"} ${ids.join(", ")}${more}`;
}

export function reasonFor(decision: Effect, rules: Rule[], causes: Finding[], lapse: Lapse): string {
  if (decision === "allow") return `Allowed by ${named(rules)}.`;
  if (causes.some(({ matched }) => matched[decision].length > 0)) {
    const description = rules[0]?.description?.replace(/\.$/, "");
    return `${VERBS[decision]} by ${named(rules)}${description ? `: ${visibleText(description)}` : ""}.${deedsNamedBy(rules, causes)}`;
  }
  if (lapse) return lapse === "expired" ? "The mandate has expired." : "The mandate was revoked.";
  if (rules.length > 0) return `Held because ${named(rules)} may apply: ${doubtIn(causes)}.`;
  const rest = decision === "deny" ? ", and the mandate denies everything else" : "";
  if (causes.every(({ nearlyAllowed }) => nearlyAllowed))
    return `No rule is sure to allow this${rest}: ${doubtIn(causes)}.`;
  return `No rule allows ${whatIn(causes)}${rest}.`;
}

const said = (deeds: Deed[]): string =>
  [...new Set(deeds)]
    .slice(0, MOST_NAMED)
    .map((deed) => DEEDS[deed].says)
    .join(" and ");

/** Where a rule lists many deeds, this says which was meant. */
function deedsNamedBy(rules: Rule[], causes: Finding[]): string {
  const listed = rules.flatMap(({ when = [] }) => when.flatMap(({ does = [] }) => (does.length > 1 ? does : [])));
  const done = causes.flatMap(({ action }) => action.effects?.deeds.filter((deed) => listed.includes(deed)) ?? []);
  return done.length > 0 ? ` The command ${said(done)}.` : "";
}

function whatIn(causes: Finding[]): string {
  const deeds = causes.flatMap(({ action }) => action.effects?.deeds ?? []);
  // These are so often allowed that the cause is more likely where they happen.
  const telling = deeds.filter((deed) => !["read", "write", "build", "commit"].includes(deed));
  if (telling.length > 0) return `this command, which ${said(telling)}`;
  if (causes.some(({ action }) => action.command)) return "this command";
  return causes.some(({ action }) => action.source) ? "writing the file that this command redirects to" : "this call";
}

function doubtIn(causes: Finding[]): string {
  const effects = causes.flatMap(({ action }) => action.effects ?? []);
  const suggested = effects.flatMap(({ maybe }) => maybe);
  if (suggested.length > 0) return `the command's words suggest that it ${said(suggested)}`;
  const isPlain = effects.every(({ unsure, command }) => !unsure && command.words.every(({ known }) => known));
  const isGuess = isPlain && causes.every(({ action, doubts }) => action.effects && doubts.length > 0);
  if (isGuess) return "the command may use a file that the rule covers";
  if (causes.some(({ action }) => action.source)) return "part of the command cannot be known before it runs";
  return "an argument has an unexpected type or form, such as a relative path";
}

export function limitReason(id: string, fault: string): string {
  return `Held because ${named([{ id }])} ${visibleText(fault)}.`;
}
