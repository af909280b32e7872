import { BUILTIN_SERVER, type Call, CONNECT_TOOL, canonicalJson } from "@sayso/protocol";
import { allowsEverything } from "../diff/covers.ts";
import type { Finding } from "../evaluate/finding.ts";
import { memo } from "../evaluate/memo.ts";
import type { Action } from "../evaluate/subject.ts";
import { hostOf, hostTest, REGISTRIES } from "../match/host.ts";
import { runsItsInput, soundsDestructive, soundsGrave } from "../suggest/argument-roles.ts";
import { chooseArguments, tiedConditions } from "../suggest/argument-scope.ts";
import { argumentsOf, isOpen, TOO_UNUSUAL } from "../suggest/argument-tests.ts";
import { wordsOf } from "../suggest/command-patterns.ts";
import { graveCallsLike } from "../suggest/grave-calls.ts";
import { Judge, limitInTheWay } from "../suggest/judge.ts";
import {
  commandScope,
  fetchedHosts,
  fetchScope,
  fileScope,
  foldersOf,
  hasAction,
  isAboutFiles,
  isLoopback,
} from "../suggest/part-scope.ts";
import { deedsOf, fits, lineArgumentOf, rulesInTheWay } from "../suggest/parts.ts";
import { isValid, type Obstacle, obstacle, type Scope, type Standing } from "../suggest/scope.ts";
import { toolOf } from "../tools/index.ts";
import { EVERY_PATH, type Mandate } from "../types.ts";
import { areaFor } from "./areas.ts";
import { CommandTable, NO_FOLDER, TOO_RISKY } from "./command-table.ts";
import { exampleOf, exampleOfTool } from "./examples.ts";
import type { Habit } from "./habit.ts";
import { Lessons } from "./lessons.ts";
import { accepted, makeRoom, type Sighting, sum, tallyOf } from "./tally.ts";
import { ToolTable } from "./tool-table.ts";

const MOST_TOOLS = 200;
const MOST_PLACES = 2000;
const MOST_OBSTACLES = 200;
const OBSTACLES_SHOWN = 5;
const DAY_MS = 86_400_000;

const GRAVE = obstacle("This is grave, so a person should see it each time.");
/** With a token, a request to one of these merges or publishes. */
const FORGE = /(^|\.)(github|gitlab)\.com$/;

type CountedObstacle = Obstacle & { questions: number };

const onlyReads = ({ effects }: Action): boolean => effects !== undefined && deedsOf(effects).join() === "read";

const topicOf = ({ tool, action }: Scope): string =>
  String(tool ?? (action === "shell" ? "reading-commands" : `${action}-files`));

function readingScope(folders: string[]): Scope {
  return { action: "read", when: [{ arg: EVERY_PATH, within: folders }] };
}

function readingCommandsScope(folders: string[]): Scope {
  const within = [...new Set(["$project", "$scratch", ...folders])];
  return {
    action: "shell",
    when: [
      { arg: EVERY_PATH, within },
      { arg: "$command", does: ["read"] },
    ],
  };
}

/** Finds the routine in any number of past calls, in bounded memory. */
export class Learner {
  /** Without a rule that allows everything, beside which no other would mean anything. */
  readonly base: Mandate;
  calls = 0;
  /** The calls that the base does not allow. */
  stopped = 0;
  readonly #judge: Judge;
  readonly #isListed: (url: string) => boolean;
  readonly #commands = new CommandTable();
  readonly #tools = new Map<string, ToolTable>();
  readonly #places = new Map<string, Habit>();
  readonly #obstacles = new Map<string, CountedObstacle>();
  /** By tool, one call that shows how the agent's shell lines are sent. */
  readonly #shells = new Map<string, Call[]>();

  constructor(base: Mandate, standing: Standing) {
    this.base = { ...base, rules: base.rules.filter((rule) => !allowsEverything(rule)) };
    this.#judge = new Judge(this.base, standing);
    const listed = hostTest(base.sandbox?.hosts?.filter((host) => host !== REGISTRIES) ?? [], true);
    this.#isListed = (url) => listed(hostOf(url)) === true;
  }

  add(call: Call, sighting: Sighting): void {
    this.calls++;
    const found = this.#study(call, sighting);
    if (!found) return;
    makeRoom(this.#obstacles, MOST_OBSTACLES, ({ questions }) => questions);
    memo(this.#obstacles, found.reason + found.ruleIds.join(), () => ({ ...found, questions: 0 })).questions++;
  }

  /** The rules for what ran at least this often. None allows a grave call. */
  lessons(least: number): Lessons {
    const tools = [...this.#tools.values()].flatMap((table) => table.habits());
    const habits = [...this.#commands.habits(), ...this.#places.values(), ...tools].filter(({ tally, scope }) => {
      return accepted(tally) >= least && (!scope || isValid(scope, this.base));
    });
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
    if (!isGrave) for (const { action } of findings) this.#addContained(action, sighting);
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
        return onlyReads(action) ? this.#addFiles(action, sighting) : this.#commands.add(action, [], sighting);
      }
      const others = chooseArguments(call, "similar", new Map(), lineArgumentOf(call));
      return "reason" in others ? others : this.#commands.add(action, tiedConditions(others), sighting);
    }
    if (isAboutFiles(action)) return this.#addFiles(action, sighting);
    const hosts = fetchedHosts(action);
    if (!hosts) return this.#addTool(call, sighting);
    for (const host of hosts) {
      const tally = tallyOf(sighting, exampleOf([call.tool, host]));
      if (call.tool === CONNECT_TOOL) this.#addHost(host, tally);
      else this.#addPlace({ topic: "pages", scope: fetchScope(action, [host]), tally });
    }
  }

  /** The sandbox lets a command start. It may still stop at a host, and the agent's own tools at a folder that it read. */
  #addContained(action: Action, sighting: Sighting): void {
    const { subject, effects } = action;
    if (!subject.contained || !effects) return;
    const folders = onlyReads(action) && !effects.unsure ? this.#foldersOf(action, false) : undefined;
    for (const folder of folders?.filter((each) => !each.startsWith("$") && !this.#isReadable(each, subject.call)) ??
      []) {
      const scope = readingScope([folder]);
      this.#addPlace({ topic: topicOf(scope), scope, tally: tallyOf(sighting, exampleOf(wordsOf(action))) });
    }
    for (const url of effects.deeds.includes("connect") ? effects.urls : []) {
      const host = hostOf(url ?? "")?.name;
      if (url && host && !this.#isListed(url)) this.#addHost(host, tallyOf(sighting, exampleOf([effects.name, host])));
    }
  }

  #addHost(host: string, tally: Habit["tally"]): void {
    const isPublicName = /^[a-z\d.-]+\.[a-z]+$/.test(host) && !isLoopback(host) && !FORGE.test(host);
    if (isPublicName) this.#addPlace({ topic: "sandbox", sandbox: { hosts: [host] }, tally });
  }

  #foldersOf(action: Action, writes: boolean): string[] | undefined {
    const { context } = action.subject.call;
    return foldersOf(action, (path, isFolder, root) => root ?? areaFor(path, isFolder, writes, context));
  }

  /** Whether the base lets the agent's own tools read there, or has a rule against it. */
  #isReadable(folder: string, { context }: Call): boolean {
    const read = { server: BUILTIN_SERVER, tool: "Read", arguments: { file_path: `${folder}/file` } };
    const [finding] = this.#judge.findingsOn({ ...read, context: { ...context, client: undefined } });
    return finding?.decision !== "hold" || finding.matched.hold.length > 0;
  }

  #addFiles(action: Action, sighting: Sighting): Obstacle | undefined {
    const { call, language } = action.subject;
    const writes = toolOf(call)?.action === "write";
    const within = this.#foldersOf(action, writes);
    if (!within || (within.length === 0 && !action.command)) return NO_FOLDER;
    const own = action.command ? commandScope(action, undefined, within) : fileScope(action, { within });
    if (!own || !fits(own, action)) return NO_FOLDER;
    const words = action.command
      ? wordsOf(action)
      : [call.tool, action.subject.places(EVERY_PATH)[0]?.written.path ?? ""];
    const tally = tallyOf(sighting, exampleOf(words));
    const isElsewhere = within.some((folder) => !folder.startsWith("$"));
    // An agent reads a folder now with its own tools and now with commands.
    const scopes =
      !writes && isElsewhere && hasAction(call, language)
        ? [readingScope(within), readingCommandsScope(within)]
        : [own];
    for (const scope of scopes) this.#addPlace({ topic: topicOf(scope), scope, tally });
  }

  #addPlace(habit: Habit): void {
    const key = canonicalJson(habit.scope ?? habit.sandbox);
    const known = this.#places.get(key);
    if (!known) makeRoom(this.#places, MOST_PLACES, ({ tally }) => tally.calls);
    this.#places.set(key, known ? { ...known, tally: sum(known.tally, habit.tally) } : habit);
  }

  #addTool(call: Call, sighting: Sighting): Obstacle | undefined {
    const capped = this.#judge.cappedRule(call);
    if (capped) return limitInTheWay([capped.id]);
    const action = call.server === BUILTIN_SERVER && this.base.language ? toolOf(call)?.action : undefined;
    const tally = (example: string): Habit["tally"] => tallyOf(sighting, example);
    if (action === "search" || action === "organise") {
      return void this.#addPlace({ topic: action, scope: { action, when: [] }, tally: tally(call.tool) });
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
