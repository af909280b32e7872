import { BUILTIN_SERVER, type Call } from "@sayso/protocol";
import { type CompiledMandate, compileMandate } from "../evaluate/compile.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import type { Action } from "../evaluate/subject.ts";
import { tidyMandate } from "../schema/tidy.ts";
import type { Condition, Mandate } from "../types.ts";
import { type ArgumentChoice, chooseArguments, type Ties, tiedConditions } from "./argument-scope.ts";
import { isUnderstood, patternFor, patternOf, wordsOf } from "./command-patterns.ts";
import { folderFor } from "./folders.ts";
import { graveCallsLike } from "./grave-calls.ts";
import { groupOf, joinScopes } from "./join-scopes.ts";
import { Judge, limitInTheWay, ruleInTheWay } from "./judge.ts";
import {
  commandScope,
  fetchedHosts,
  fetchScope,
  fileScope,
  foldersOf,
  isAboutFiles,
  leavesSandbox,
} from "./part-scope.ts";
import { fits, lineArgumentOf, pathsOf } from "./parts.ts";
import { type Obstacle, obstacle, ruleOf, type Scope, type Standing, type Width } from "./scope.ts";

const MOST_PARTS = 12;
const LONGEST_LINE = 500;
const NO_RULE = obstacle("No narrow rule would allow this call.");

export interface Scoped {
  scopes: Scope[];
  choices: ArgumentChoice[];
}

const probeId = (at: number): string => `(drafted ${at})`;

/** Ways to allow one command, best first. `line` tests the whole line, for where no pattern can spell the command. */
function* commandScopes(action: Action, width: Width, line: Condition | undefined): Generator<Scope | undefined> {
  const { call } = action.subject;
  const folders = foldersOf(action, (path, isFolder, root) => root ?? folderFor(path, isFolder, call.context));
  if (width !== "exact" && folders) {
    const isPlace = action.effects?.deeds.every((deed) => deed === "read") && action.effects.maybe.length === 0;
    const pattern = patternFor(action, width, leavesSandbox(action));
    if (isUnderstood(action) && (width === "wide" || isPlace)) yield commandScope(action, undefined, folders);
    if (pattern) yield commandScope(action, pattern, folders);
  }
  const whole = patternOf(wordsOf(action), false);
  if (whole && folders) yield commandScope(action, whole, folders);
  for (const scope of line
    ? [commandScope(action, undefined, folders), commandScope(action, undefined, undefined)]
    : []) {
    const arg = scope?.action ? "$command" : line?.arg;
    yield scope && arg ? { ...scope, when: [{ ...line, arg }, ...scope.when] } : undefined;
  }
}

function* fileScopes(action: Action, width: Width): Generator<Scope> {
  const { context } = action.subject.call;
  const widest = foldersOf(action, (path, isFolder, root) => root ?? folderFor(path, isFolder, context));
  const nearest = foldersOf(action, (path, isFolder) => folderFor(path, isFolder, context));
  if (width === "wide" && widest) yield fileScope(action, { within: widest });
  if (width !== "exact" && nearest) yield fileScope(action, { within: nearest });
  yield fileScope(action, { oneOf: [...new Set(pathsOf(action).map((named) => named?.path ?? null))] });
}

/** Finds rules of a given width for calls that one mandate holds. */
export class Drafter {
  readonly #judge: Judge;

  constructor(mandate: Mandate, standing: Standing) {
    this.#judge = new Judge(mandate, standing);
  }

  /** Whatever this returns has been tried: with these scopes added, the mandate allows the call. */
  scope(call: Call, width: Width, ties: Ties = new Map()): Scoped | Obstacle {
    const judge = this.#judge;
    const findings = judge.findingsOn(call);
    const held = findings.filter(({ decision }) => decision !== "allow");
    const barred = judge.obstacleTo(call, findings) ?? held.map((finding) => judge.obstacleIn(finding)).find(Boolean);
    if (barred) return barred;
    if (held.length > MOST_PARTS) return obstacle("This line does too many things for a drafted rule.");
    const isGrave = judge.isGrave(call, findings);
    const scoped = this.#scopesFor(
      call,
      held.map(({ action }) => action),
      isGrave ? "exact" : width,
      ties,
    );
    if ("reason" in scoped) return scoped;

    const amended = this.#amended(scoped.scopes);
    const tried = amended && evaluate(amended, call, judge.standing);
    const capped = scoped.scopes[0]?.limit && judge.cappedRule(call);
    if (capped && tried?.decision === "hold" && tried.rules.includes(probeId(0))) return limitInTheWay([capped.id]);
    if (!amended || tried?.decision !== "allow") return tried?.rules.length ? ruleInTheWay(tried.rules) : NO_RULE;
    const opensGrave = graveCallsLike(call).some((grave) => {
      const { decision, rules } = evaluate(amended, grave, judge.standing);
      return decision === "allow" && rules.some((id) => id.startsWith("(drafted "));
    });
    return opensGrave && !isGrave ? NO_RULE : scoped;
  }

  #scopesFor(call: Call, parts: Action[], width: Width, ties: Ties): Scoped | Obstacle {
    const arg = lineArgumentOf(call);
    const [whole] = parts;
    const hosts = whole && width !== "exact" && fetchedHosts(whole);
    if (whole && hosts) return { scopes: [fetchScope(whole, hosts)], choices: [] };
    const isInParts = parts.every((part) => part.command || isAboutFiles(part));
    // A client's own tools have other arguments too, such as a timeout, and none changes what is touched.
    const choices =
      isInParts && call.server === BUILTIN_SERVER
        ? []
        : chooseArguments(call, width, ties, isInParts ? arg : undefined);
    if ("reason" in choices) return choices;
    const others = tiedConditions(choices);
    if (!isInParts) {
      const { limit } = this.#judge.cappedRule(call) ?? {};
      return { scopes: [{ server: call.server, tool: call.tool, when: others, ...(limit && { limit }) }], choices };
    }

    const text = arg === undefined ? "" : String(call.arguments[arg]);
    const line = arg !== undefined && text.length <= LONGEST_LINE ? { arg, equals: text } : undefined;
    const groups = new Map<string, Scope[]>();
    for (const part of parts) {
      const ways = part.command ? commandScopes(part, width, line) : fileScopes(part, width);
      const found = [...ways].find((scope) => scope && fits(scope, part));
      if (!found) return NO_RULE;
      const scope = part.command ? { ...found, when: [...found.when, ...others] } : found;
      groups.set(groupOf(scope), [...(groups.get(groupOf(scope)) ?? []), scope]);
    }
    return { scopes: [...groups.values()].flatMap((scopes) => joinScopes(scopes) ?? []), choices };
  }

  #amended(scopes: Scope[]): CompiledMandate | undefined {
    const { mandate } = this.#judge;
    try {
      const added = tidyMandate({ ...mandate, rules: scopes.map((scope, at) => ruleOf(scope, probeId(at))) }).rules;
      return compileMandate({ ...mandate, rules: [...mandate.rules, ...added] });
    } catch {
      return undefined;
    }
  }
}
