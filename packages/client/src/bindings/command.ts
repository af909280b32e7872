// Which commands need a binding, and the binding of one.
import { join } from "node:path";
import { quoteWords } from "@sayso/mandate/effects";
import type { Binding } from "@sayso/protocol";
import { bindFile, pathInProject } from "./files.ts";
import type { LineCommand } from "./line.ts";
import { bindPackage, publisherOf } from "./packages.ts";
import { bindPush, resolvePush } from "./push.ts";
import { readPush } from "./push-words.ts";
import { type Scene, Unbindable } from "./scene.ts";

/** Commands that take their work from a file of the project. The first name that exists counts. */
const RECIPES: [RegExp, string[]][] = [
  [/^(?:npm|pnpm|yarn|bun) (?:run|run-script|start|test)$/, ["package.json"]],
  [/^make$/, ["GNUmakefile", "makefile", "Makefile"]],
  [/^just$/, ["justfile", "Justfile"]],
];

export const isPush = ({ name }: LineCommand): boolean => name === "git push";
export const sends = (command: LineCommand): boolean => isPush(command) || publisherOf(command) !== undefined;

/** Where the script that a command runs could be, likeliest first. `null` is known only when it runs. */
export function scriptsOf({ name, scripts, folders }: LineCommand): (string | null)[] {
  const recipes = RECIPES.find(([names]) => names.test(name))?.[1] ?? [];
  const [folder] = folders.length === 1 ? folders : [];
  return [...scripts, ...recipes.map((recipe) => (folder ? join(folder, recipe) : null))];
}

function movesRefs({ name, deeds }: LineCommand): boolean {
  if (/^git (?:add|rm|mv|restore|clean|stash)\b/.test(name)) return false;
  const changesRepository =
    name.startsWith("git ") && deeds.some((deed) => ["commit", "discard", "configure"].includes(deed));
  return changesRepository || /^(?:git (?:pull|init|clone)|gh pr checkout|\w+ version)$/.test(name);
}

function changesFiles({ deeds, writes }: LineCommand): boolean {
  return writes.length > 0 || deeds.some((deed) => deed !== "read");
}

/** Why the line's text keeps a push or a publication from being bound. The agent can mend that by writing it anew. */
export function faultInSpelling(command: LineCommand): string | undefined {
  if (!command.cwd) return "Its words or its folder are known only when it runs.";
  const mayChange = command.earlier().some(isPush(command) ? movesRefs : changesFiles);
  return mayChange ? "An earlier command in the line may change what it sends." : undefined;
}

async function bindScript(command: LineCommand, scene: Scene): Promise<Binding[]> {
  const writers = command.earlier().filter(({ name }) => name !== "chmod");
  const folders = [scene.project, ...command.otherWorkFolders];
  for (const path of scriptsOf(command)) {
    if (path === null) throw new Unbindable("The script that it runs is known only when it runs.");
    if (folders.every((folder) => pathInProject(path, folder) === undefined)) continue;
    if (writers.some(({ writes }) => writes.includes(path)))
      throw new Unbindable("An earlier command in the line may change the script.");
    const script = await bindFile("script", path, scene);
    if (script) return [script];
  }
  return [];
}

async function bindingsOf(command: LineCommand, around: Scene): Promise<Binding[]> {
  if (!sends(command)) return bindScript(command, around);
  const fault = faultInSpelling(command);
  if (fault || !command.cwd) throw new Unbindable(fault);
  const scene = { ...around, cwd: command.cwd };
  const publisher = publisherOf(command);
  if (publisher) return bindPackage(publisher, command.argv, scene);
  if (command.altered) throw new Unbindable("It runs with other settings than Sayso sees.");
  const words = readPush(command.argv, command.cwd);
  return words.flags.has("dryRun") ? [] : bindPush(words, await resolvePush(words, scene), scene);
}

export async function bindCommand(command: LineCommand, scene: Scene): Promise<Binding[]> {
  try {
    return await bindingsOf(command, scene);
  } catch (error) {
    if (!(error instanceof Unbindable || (error as NodeJS.ErrnoException).syscall)) throw error;
    const why = error instanceof Unbindable ? error.message : "Some of its files cannot be read.";
    return [{ kind: "unbound", command: quoteWords(command.argv), why }];
  }
}
