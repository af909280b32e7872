import { BUILTIN_SERVER, type Call, CONNECT_TOOL } from "@sayso/protocol";
import type { Action } from "../evaluate/subject.ts";
import { hostOf, hostTest, REGISTRIES } from "../match/host.ts";
import { wordsOf } from "../suggest/command-patterns.ts";
import type { Judge } from "../suggest/judge.ts";
import { commandScope, fetchScope, fileScope, foldersOf, hasAction, isLoopback } from "../suggest/part-scope.ts";
import { deedsOf, fits, pathsOf, rulesInTheWay } from "../suggest/parts.ts";
import type { Obstacle, Scope } from "../suggest/scope.ts";
import { toolOf } from "../tools/index.ts";
import { EVERY_PATH } from "../types.ts";
import { areaFor, checkoutOf, NO_FOLDER } from "./areas.ts";
import { exampleOf } from "./examples.ts";
import { type Habit, HabitTable } from "./habit.ts";
import { type Sighting, type Tally, tallyOf } from "./tally.ts";

/** With a token, a request to one of these merges or publishes. */
const FORGE = /(^|\.)(github|gitlab)\.com$/;

export const onlyReads = ({ effects }: Action): boolean => effects !== undefined && deedsOf(effects).join() === "read";

const isElsewhere = (folder: string): boolean => !folder.startsWith("$");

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

function areasOf(action: Action, writes: boolean): string[] | undefined {
  const { context } = action.subject.call;
  return foldersOf(action, (path, isFolder, root) => root ?? areaFor(path, isFolder, writes, context));
}

/** The program or tool, and a path that it touched. */
function tallyAt(action: Action, sighting: Sighting): Tally {
  const [program = action.subject.call.tool] = wordsOf(action);
  return tallyOf(sighting, exampleOf([program, pathsOf(action).at(-1)?.path ?? ""]));
}

/** Sorts calls by the folders and hosts that they reach. */
export class PlaceTable {
  readonly #judge: Judge;
  readonly #isListed: (url: string) => boolean;
  readonly #places = new HabitTable();
  readonly #checkouts = new HabitTable();
  #readsElsewhere = false;

  constructor(judge: Judge) {
    const listed = hostTest(judge.mandate.sandbox?.hosts?.filter((host) => host !== REGISTRIES) ?? [], true);
    this.#judge = judge;
    this.#isListed = (url) => listed(hostOf(url)) === true;
  }

  /** An agent that works in several checkouts, and looks outside the one that it is in, will look into the others. */
  habits(): Habit[] {
    const checkouts = this.#checkouts.habits();
    return [...this.#places.habits(), ...(this.#readsElsewhere && checkouts.length > 1 ? checkouts : [])];
  }

  addCheckout({ context }: Call, sighting: Sighting): void {
    const folder = checkoutOf(context);
    if (!folder) return;
    const tally = tallyOf(sighting, exampleOf(["work in", folder]));
    this.#checkouts.add({ topic: "other-checkouts", scope: readingScope([folder]), tally });
  }

  addFiles(action: Action, sighting: Sighting): Obstacle | undefined {
    const { call, language } = action.subject;
    const writes = toolOf(call)?.action === "write";
    const within = areasOf(action, writes);
    if (!within || (within.length === 0 && !action.command)) return NO_FOLDER;
    const own = action.command ? commandScope(action, undefined, within) : fileScope(action, { within });
    if (!own || !fits(own, action)) return NO_FOLDER;
    const tally = tallyAt(action, sighting);
    const readsElsewhere = !writes && within.some(isElsewhere) && hasAction(call, language);
    this.#readsElsewhere ||= readsElsewhere;
    // An agent reads a folder now with its own tools and now with commands.
    for (const scope of readsElsewhere ? [readingScope(within), readingCommandsScope(within)] : [own]) {
      const topic = String(scope.tool ?? (scope.action === "shell" ? "reading-commands" : `${scope.action}-files`));
      this.#places.add({ topic, scope, tally });
    }
  }

  addHosts(action: Action, hosts: string[], sighting: Sighting): void {
    const { tool } = action.subject.call;
    for (const host of hosts) {
      const tally = tallyOf(sighting, exampleOf([tool, host]));
      if (tool === CONNECT_TOOL) this.#addSandboxHost(host, tally);
      else this.#places.add({ topic: "pages", scope: fetchScope(action, [host]), tally });
    }
  }

  /** The sandbox lets a command start. It may still stop at a host, and the agent's own tools at a folder that it read. */
  addContained(action: Action, sighting: Sighting): void {
    const { subject, effects } = action;
    if (!subject.contained || !effects) return;
    const folders = onlyReads(action) && !effects.unsure ? areasOf(action, false) : undefined;
    for (const folder of folders?.filter(isElsewhere) ?? []) {
      if (!this.#wouldAskToRead(folder, subject.call)) continue;
      this.#readsElsewhere = true;
      this.#places.add({ topic: "read-files", scope: readingScope([folder]), tally: tallyAt(action, sighting) });
    }
    for (const url of effects.deeds.includes("connect") ? effects.urls : []) {
      const host = url && !this.#isListed(url) && hostOf(url)?.name;
      if (host) this.#addSandboxHost(host, tallyOf(sighting, exampleOf([effects.name, host])));
    }
  }

  #addSandboxHost(host: string, tally: Tally): void {
    const isPublicName = /^[a-z\d.-]+\.[a-z]+$/.test(host) && !isLoopback(host) && !FORGE.test(host);
    if (isPublicName) this.#places.add({ topic: "sandbox", sandbox: { hosts: [host] }, tally });
  }

  #wouldAskToRead(folder: string, { context }: Call): boolean {
    const read = { server: BUILTIN_SERVER, tool: "Read", arguments: { file_path: `${folder}/file` } };
    const [finding] = this.#judge.findingsOn({ ...read, context: { ...context, client: undefined } });
    return finding !== undefined && finding.decision !== "allow" && rulesInTheWay(finding).length === 0;
  }
}
