import { patchedFiles } from "@sayso/mandate/tools";
import type { Changes } from "@sayso/protocol";

export interface Stretch {
  kind: "added" | "removed" | "kept" | "place" | "file" | "deletion";
  /** Whole lines without their signs, each ending in a line feed. */
  text: string;
}

const SIGNS: Record<string, Stretch["kind"]> = { "+": "added", "-": "removed", " ": "kept" };
const ENVELOPE = /^\*\*\* Begin Patch\n|(?<=\n)\*\*\* End Patch\n?$/g;

/** The form in which Codex, Copilot and opencode change files. */
export function isPatch(text: string): boolean {
  return text.startsWith("*** Begin Patch\n");
}

function plainHeading(line: string): string {
  return line
    .replace(/^\*\*\* /, "")
    .replace(/^@@ -[\d,]+ \+(\d+)[\d,]* @@/, (_, start) => `Line ${Math.max(start, 1)}`);
}

/** The lines of a patch, with neighbours of one kind joined. A line of no known kind is kept whole. */
export function stretchesOf(patch: string): Stretch[] {
  const stretches: Stretch[] = [];
  const isAgents = isPatch(patch);
  for (const line of patch.replace(ENVELOPE, "").replace(/\n$/, "").split("\n")) {
    // A client may take an indented heading for a heading, so it must not pass for context here.
    const file = isAgents ? patchedFiles(line)?.[0] : undefined;
    const signed = file ? undefined : line === "" ? "kept" : SIGNS[line.charAt(0)];
    const kind = signed ?? (!file ? "place" : file.change === "delete" ? "deletion" : "file");
    const text = `${signed ? line.slice(1) : plainHeading(line)}\n`;
    if (line === "@@" && stretches.at(-1)?.kind === "file") continue;
    const last = stretches.at(-1);
    if (last?.kind === kind) last.text += text;
    else stretches.push({ kind, text });
  }
  return stretches;
}

export type ChangedFile = Changes["files"][number] & {
  /** Its part of the diff, without the lines that only repeat its name. */
  patch?: string;
};

const REPEATS_THE_NAME = /^(?:diff --git |index |--- |\+\+\+ |similarity index |rename to |new file mode 100644$)/;

/** Each listed file with its part of a git diff. A part that belongs to no listed file gets a row of its own. */
export function changedFiles({ files, diff }: Pick<Changes, "files" | "diff">): ChangedFile[] {
  const rows: ChangedFile[] = files.map((file) => ({ ...file }));
  const byPath = new Map(rows.map((row) => [row.path, row]));
  // Not the `m` flag, for which a carriage return in a file's own text would start a line.
  for (const part of diff.split(/(?<=\n)(?=diff --git )/).filter(Boolean)) {
    const hunksAt = part.includes("\n@@") ? part.indexOf("\n@@") + 1 : part.length;
    const heading = part.slice(0, hunksAt).split("\n").filter(Boolean);
    const notes = heading.filter((line) => !REPEATS_THE_NAME.test(line));
    const patch = notes.map((note) => `${note}\n`).join("") + part.slice(hunksAt);
    const path = pathIn(heading);
    const row = byPath.get(path);
    if (row && row.patch === undefined) row.patch = patch;
    else rows.push({ path, patch });
  }
  return rows;
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Git writes an odd name in quotes, with C's escapes and its other bytes in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, letter: string) => {
    if (octal === undefined) return ESCAPES[letter] ?? letter;
    return new TextDecoder().decode(Uint8Array.from(octal.split("\\").slice(1), (byte) => Number.parseInt(byte, 8)));
  });
}

function pathIn(heading: string[]): string {
  const renamed = heading.find((line) => line.startsWith("rename to "))?.slice("rename to ".length);
  // Otherwise both names are the same, so the second is the second half of the line.
  const names = (heading[0] ?? "").replace(/^diff --git /, "");
  return renamed ? unquoted(renamed) : unquoted(names.slice((names.length + 1) / 2)).replace(/^b\//, "");
}
