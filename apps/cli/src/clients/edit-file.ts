import { rmSync } from "node:fs";
import { SaysoError, visibleText } from "@sayso/protocol";
import { diffArrays } from "diff";
import { confirm } from "../shared/confirm.ts";
import { paint } from "../shared/paint.ts";
import { parseJsonConfig, readText } from "./config-file.ts";
import { type Machine, shortPath } from "./machine.ts";
import { writeAtomically, writeBackup, writeTarget } from "./write-file.ts";

export interface FileChange {
  file: string;
  /** As `readText` gave it. */
  before: string | undefined;
  after: string;
  /** What to show, with `+ ` or `- ` before what comes or goes. By default, the JSON values that differ. */
  lines?: string[];
  /** The file is Sayso's own, and goes away in place of being left empty. */
  isRemoval?: boolean;
  /** By default a file keeps its mode. */
  mode?: number;
}

/** For `parseArgs`. */
export const EDIT_FLAGS = { yes: { type: "boolean", short: "y" }, "dry-run": { type: "boolean" } } as const;

export const EDIT_USAGE = `  --dry-run            Show the change and write nothing
  -y, --yes            Do not ask first. Without a terminal, nothing is asked.`;

export interface EditFlags {
  yes?: boolean;
  "dry-run"?: boolean;
}

/** No neighbouring lines and no comments are shown, since they may hold secrets. */
function changedValues({ file, before = "", after }: FileChange): string[] {
  const linesOf = (text: string): string[] =>
    JSON.stringify(parseJsonConfig(file, text), null, 2).replace(/,$/gm, "").split("\n").slice(1, -1);
  return diffArrays(linesOf(before), linesOf(after))
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) => value.map((line) => `${added ? "+" : "-"} ${line.slice(2)}`));
}

function show(change: FileChange, machine: Machine): void {
  const title = visibleText(shortPath(machine, change.file));
  console.log(`${paint("bold", title)}${change.before === undefined ? " (new)" : ""}`);
  for (const line of (change.lines ?? changedValues(change)).map(visibleText)) {
    console.log(
      `  ${line.startsWith("+ ") ? paint("green", line) : line.startsWith("- ") ? paint("red", line) : line}`,
    );
  }
  console.log();
}

function write({ file, before, after, mode, isRemoval }: FileChange, machine: Machine): void {
  const named = (path: string): string => visibleText(shortPath(machine, path));
  try {
    if (isRemoval) {
      rmSync(file);
      console.log(`Removed ${named(file)}.`);
      return;
    }
    const target = writeTarget(file);
    const backup = before === undefined ? undefined : writeBackup(target, before, machine);
    writeAtomically(target, after, mode);
    console.log(`Wrote ${named(file)}.${backup ? ` The old file is kept as ${named(backup)}.` : ""}`);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SaysoError("file_unwritable", `${named(file)} cannot be written (${code}), and is unchanged.`);
  }
}

/** Shows the changes, asks if someone is at a terminal, and makes them. Resolves to whether they were made. */
export async function applyChanges(changes: FileChange[], machine: Machine, flags: EditFlags = {}): Promise<boolean> {
  for (const change of changes) show(change, machine);
  if (flags["dry-run"] || !(flags.yes || (await confirm("Make this change?")))) {
    console.log("Nothing was written.");
    return false;
  }
  // A running client rewrites its own files.
  const stale = changes.find(({ file, before }) => readText(file) !== before);
  if (stale) {
    throw new SaysoError("file_changed", `${stale.file} changed meanwhile, so nothing was written. Run this again.`);
  }
  for (const change of changes) write(change, machine);
  return true;
}
