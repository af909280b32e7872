import { lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { foldersUpFrom } from "../../clients/machine.ts";
import { isWithin } from "../folders.ts";
import type { Repository } from "../repository.ts";
import { excludeFile, type Guard } from "./guards.ts";

const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Changes to the project that last as long as the run. */
export class Placeholders {
  /** The files among them, which git must not see. */
  readonly files = new Set<string>();
  private readonly undoing: (() => void)[] = [];

  make({ path, placeholder }: Guard): void {
    if (!placeholder || isThere(path)) return;
    const folders = foldersUpFrom(placeholder === "folder" ? path : dirname(path));
    for (const folder of folders.filter((above) => !isThere(above)).reverse()) {
      mkdirSync(folder);
      this.undoing.push(() => rmdirSync(folder));
    }
    if (placeholder === "folder") return;
    writeFileSync(path, placeholder.text, { flag: "wx" });
    this.files.add(path);
    this.undoing.push(() => readFileSync(path, "utf8") === placeholder.text && rmSync(path));
  }

  /** Without this, `git add -A` would commit a placeholder, and fail on a hidden file. */
  keepFromGit({ gitDir, top }: Repository, hidden: string[]): void {
    const file = excludeFile(gitDir);
    const lines = [...this.files, ...hidden]
      .filter((path) => isWithin(top, path) && !isWithin(gitDir, path) && !path.includes("\n"))
      .map((path) => `/${relative(top, path).replace(/[\\*?[ ]/g, "\\$&")}\n`);
    const block = `\n# Until sayso run ${process.pid} ends:\n${lines.join("")}`;
    if (lines.length === 0 || readFileSync(file, "utf8").includes(block)) return;
    writeFileSync(file, block, { flag: "a" });
    this.undoing.push(() => writeFileSync(file, readFileSync(file, "utf8").replace(block, "")));
  }

  /** One that was changed or filled meanwhile stays. */
  remove(): void {
    for (const undo of this.undoing.splice(0).reverse()) {
      try {
        undo();
      } catch {
        // It is gone, or in use.
      }
    }
  }
}
