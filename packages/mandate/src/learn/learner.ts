import { BUILTIN_SERVER, type Call, canonicalJson } from "@sayso/protocol";
import { allowsEverything } from "../diff/covers.ts";
import type { Finding } from "../evaluate/finding.ts";
import { memo } from "../evaluate/memo.ts";
import { runsItsInput, soundsDestructive, soundsGrave } from "../suggest/argument-roles.ts";
import { chooseArguments, tiedConditions } from "../suggest/argument-scope.ts";
import { argumentsOf, isOpen, TOO_UNUSUAL } from "../suggest/argument-tests.ts";
import { graveCallsLike } from "../suggest/grave-calls.ts";
import { Judge, limitInTheWay } from "../suggest/judge.ts";
import { fetchedHosts, isAboutFiles } from "../suggest/part-scope.ts";
import { lineArgumentOf, rulesInTheWay } from "../suggest/parts.ts";
import { isValid, type Obstacle, obstacle, type Standing } from "../suggest/scope.ts";
import { toolOf } from "../tools/index.ts";
import type { Mandate } from "../types.ts";
import { CommandTable, TOO_RISKY } from "./command-table.ts";
import { exampleOfTool } from "./examples.ts";
import { HabitTable } from "./habit.ts";
import { Lessons } from "./lessons.ts";
import { onlyReads, PlaceTable } from "./place-table.ts";
import { accepted, makeRoom, type Sighting, type Tally, tallyOf } from "./tally.ts";
import { ToolTable } from "./tool-table.ts";

const MOST_TOOLS = 200;
const MOST_OBSTACLES = 200;
const OBSTACLES_SHOWN = 5;
const DAY_MS = 86_400_000;

const GRAVE = obstacle("This is grave, so a person should see it each time.");

type CountedObstacle = Obstacle & { questions: number };

/** Finds the routine in any number of past calls, in bounded memory. */
export class Learner {
  /** Without a rule that allows everything, beside which no other would mean anything. */
  readonly base: Mandate;
  calls = 0;
  /** The calls that the base does not allow. */
  stopped = 0;
  readonly #judge: Judge;
  readonly #commands = new CommandTable();
  readonly #tools = new Map<string, ToolTable>();
  readonly #places: PlaceTable;
  readonly #actions = new HabitTable();
  readonly #obstacles = new Map<string, CountedObstacle>();
  /** By tool, one call that shows how the agent's shell lines are sent. */
  readonly #shells = new Map<string, Call[]>();

  constructor(base: Mandate, standing: Standing) {
    this.base = { ...base, rules: base.rules.filter((rule) => !allowsEverything(rule)) };
    this.#judge = new Judge(this.base, standing);
    this.#places = new PlaceTable(this.#judge);
  }

  add(call: Call, sighting: Sighting): void {
    this.calls++;
    this.#places.addCheckout(call, sighting);
    const found = this.#study(call, sighting);
    if (!found) return;
    makeRoom(this.#obstacles, MOST_OBSTACLES, ({ questions }) => questions);
    memo(this.#obstacles, found.reason + found.ruleIds.join(), () => ({ ...found, questions: 0 })).questions++;
  }

  /** The rules for what ran at least this often. None allows a grave call. */
  lessons(least: number): Lessons {
    const tools = [...this.#tools.values()].flatMap((table) => table.habits());
    const habits = [...this.#commands.habits(), ...this.#places.habits(), ...this.#actions.habits(), ...tools].filter(
      ({ tally, scope }) => {
        return accepted(tally) >= least && (!scope || isValid(scope, this.base));
      },
    );
    const lessons = new Lessons(this.base, habits, this.#judge.standing);
    for (const call of [...this.#shells.values()].flat()) lessons.keepOut(call);
    lessons.struckOut = 0;
    return lessons;
  }

  /** Why calls taught nothing, commonest first. */
  obstacles(): CountedObstacle[] {
    return [...this.#obstacles.values()].sort((a, b) => b.questions - a.questions).slice(0, OBSTACLES_SHOWN);
  }

  /** Notes each part of the call that a rule could allow, and says what stands in the way of the rest. */
  #study(call: Call, sighting: Sighting): Obstacle | undefined {
    const judge = this.#judge;
    const findings = judge.findingsOn(call);
    const held = findings.filter(({ decision }) => decision !== "allow");
    const isGrave = held.length > 0 && judge.isGrave(call, findings);
    if (!isGrave) for (const { action } of findings) this.#places.addContained(action, sighting);
    if (held.length === 0 && sighting.outcome === "ran") return undefined;
    const barred = judge.obstacleTo(call, findings);
    if (held.length === 0) return barred?.ruleIds.length ? barred : undefined;
    this.stopped++;
    if (barred || isGrave) return barred ?? { ...GRAVE, ruleIds: [...new Set(held.flatMap(rulesInTheWay))] };
    return held.map((finding) => judge.obstacleIn(finding) ?? this.#addPart(finding, sighting)).find(Boolean);
  }

  #addPart({ action }: Finding, sighting: Sighting): Obstacle | undefined {
    const { call } = action.subject;
    if (action.command) {
      const key = `${call.server} ${call.tool} ${call.context?.sandbox}`;
      if (this.#shells.size < MOST_TOOLS) memo(this.#shells, key, () => graveCallsLike(call));
      if (call.server === BUILTIN_SERVER) {
        return onlyReads(action) ? this.#places.addFiles(action, sighting) : this.#commands.add(action, [], sighting);
      }
      const others = chooseArguments(call, "similar", new Map(), lineArgumentOf(call));
      return "reason" in others ? others : this.#commands.add(action, tiedConditions(others), sighting);
    }
    if (isAboutFiles(action)) return this.#places.addFiles(action, sighting);
    const hosts = fetchedHosts(action);
    if (!hosts) return this.#addTool(call, sighting);
    this.#places.addHosts(action, hosts, sighting);
  }

  #addTool(call: Call, sighting: Sighting): Obstacle | undefined {
    const capped = this.#judge.cappedRule(call);
    if (capped) return limitInTheWay([capped.id]);
    const action = call.server === BUILTIN_SERVER && this.base.language ? toolOf(call)?.action : undefined;
    const tally = (example: string): Tally => tallyOf(sighting, example);
    if (action === "search" || action === "organise") {
      return void this.#actions.add({ topic: action, scope: { action, when: [] }, tally: tally(call.tool) });
    }
    const found = argumentsOf(call);
    if ("reason" in found) return found;
    const values = found.filter((argument) => !isOpen(argument));
    const orders = values.flatMap(({ role, value }) =>
      role === "operation" && typeof value === "string" ? [value.slice(0, 500)] : [],
    );
    if (orders.some(soundsGrave)) return GRAVE;
    const isUnwatched = sighting.outcome === "ran" && [call.tool, ...orders].some(soundsDestructive);
    if (isUnwatched || (runsItsInput(call.tool) && found.length > values.length)) return TOO_RISKY;
    if (values.some(({ role, exact, kind }) => role === "operation" && !exact && !kind)) return TOO_UNUSUAL;
    makeRoom(this.#tools, MOST_TOOLS, ({ calls }) => calls);
    const table = memo(this.#tools, canonicalJson([call.server, call.tool]), () => new ToolTable(call));
    table.add(values, tally(exampleOfTool(call.tool, values)), Math.floor((sighting.time ?? 0) / DAY_MS));
  }
}
