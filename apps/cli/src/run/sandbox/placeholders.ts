// What a run changes in a project for as long as it lasts. Each change is written down first, and the last of the
// project's runs to end undoes them all, those of a run that was killed included.
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { stateFolder } from "@sayso/client";
import { sha256Hex } from "@sayso/protocol";
import { foldersUpFrom } from "../../clients/machine.ts";
import { isWithin } from "../folders.ts";
import type { Repository } from "../repository.ts";
import { excludeFile, type Guard } from "./guards.ts";
import type { Site } from "./plan.ts";

const UNDO = {
  folder: (path: string): void => fs.rmdirSync(path),
  file: (path: string, text: string): unknown => fs.readFileSync(path, "utf8") === text && fs.rmSync(path),
  lines: (path: string, text: string): void => fs.writeFileSync(path, fs.readFileSync(path, "utf8").replace(text, "")),
  runFolder: (path: string): void => fs.rmSync(path, { recursive: true, force: true }),
  /** Only git can undo this one, and it must run in the sandbox. */
  overlooked: (): void => {},
};

interface Change {
  kind: keyof typeof UNDO;
  path: string;
  text: string;
}

const isThere = (path: string): boolean => fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export class Placeholders {
  /** Holds the list of changes, and a file for each run, named after its process. */
  private readonly folder: string;
  private readonly list: string;

  constructor({ machine, repository, folders }: Site) {
    this.folder = join(stateFolder(machine.env), "placeholders-v1", sha256Hex(repository?.gitDir ?? machine.cwd));
    this.list = join(this.folder, "changes.jsonl");
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(join(this.folder, String(process.pid)), "");
    this.note("runFolder", folders.top);
  }

  get isLastRun(): boolean {
    const runs = fs.readdirSync(this.folder).filter((name) => /^\d+$/.test(name));
    return runs.every((pid) => Number(pid) === process.pid || !fs.existsSync(`/proc/${pid}`));
  }

  note(kind: Change["kind"], path: string, text = ""): void {
    fs.appendFileSync(this.list, `${JSON.stringify({ kind, path, text })}\n`);
  }

  noted(wanted: Change["kind"]): string[] {
    return this.changes().flatMap(({ kind, path }) => (kind === wanted ? path : []));
  }

  make({ path, placeholder }: Guard): void {
    if (!placeholder || isThere(path)) return;
    // `git clean` would try to remove an empty folder, and fail.
    const [file, text] = placeholder === "folder" ? [join(path, ".sayso-placeholder"), ""] : [path, placeholder.text];
    for (const folder of foldersUpFrom(dirname(file))
      .filter((above) => !isThere(above))
      .reverse()) {
      this.note("folder", folder);
      fs.mkdirSync(folder, { recursive: true });
    }
    this.note("file", file, text);
    fs.writeFileSync(file, text);
  }

  /** Without this, `git add -A` would commit a placeholder, and fail on a hidden file. */
  keepFromGit({ gitDir, top }: Repository, hidden: string[]): void {
    const file = excludeFile(gitDir);
    const known = fs.readFileSync(file, "utf8");
    const lines = [...new Set([...this.noted("file"), ...hidden])]
      .filter((path) => isWithin(top, path) && !isWithin(gitDir, path) && !path.includes("\n"))
      .map((path) => `/${relative(top, path).replace(/[\\*?[ ]/g, "\\$&")}\n`)
      .filter((line) => !known.includes(`\n${line}`));
    if (lines.length === 0) return;
    const block = `\n# For as long as sayso run lasts:\n${lines.join("")}`;
    this.note("lines", file, block);
    fs.appendFileSync(file, block);
  }

  /** A placeholder that was changed or filled meanwhile stays. */
  remove(): void {
    fs.rmSync(join(this.folder, String(process.pid)), { force: true });
    if (!this.isLastRun) return;
    for (const { kind, path, text } of this.changes().reverse()) {
      try {
        UNDO[kind](path, text);
      } catch {
        // It is gone, or in use.
      }
    }
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  private changes(): Change[] {
    const whole = fs.readFileSync(this.list, { encoding: "utf8", flag: "a+" }).match(/^\{.*"\}$/gm) ?? [];
    return whole.map((line) => JSON.parse(line));
  }
}
