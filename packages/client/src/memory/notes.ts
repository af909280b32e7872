import { mkdirSync, readdirSync, readFileSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * A folder of notes that processes share without a lock. A note's facts are in its name, and a name is added or
 * removed in one step by exactly one process. Where the folder cannot be written, notes last as long as the process.
 */
export class Notes {
  private readonly folder: string;
  private readonly unsaved = new Map<string, string>();
  private readonly onUnwritable: (code: string | undefined) => void;

  constructor(folder: string, onUnwritable: (code: string | undefined) => void) {
    this.folder = folder;
    this.onUnwritable = onUnwritable;
  }

  names(): string[] {
    try {
      return [...readdirSync(this.folder), ...this.unsaved.keys()];
    } catch {
      return [...this.unsaved.keys()];
    }
  }

  /** May be cut short by a crash or a writer at work, so the reader checks it. */
  read(name: string): string | undefined {
    try {
      return this.unsaved.get(name) ?? readFileSync(join(this.folder, name), "utf8");
    } catch {
      return undefined;
    }
  }

  /** False if the note is there already. */
  add(name: string, text = ""): boolean {
    if (this.unsaved.has(name)) return false;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(join(this.folder, name), text, { flag: "wx", mode: 0o600 });
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === "EEXIST" && syscall === "open") return false;
      this.unsaved.set(name, text);
      this.onUnwritable(code);
    }
    return true;
  }

  /** False if another process removed it first. */
  remove(name: string): boolean {
    try {
      if (!this.unsaved.delete(name)) unlinkSync(join(this.folder, name));
      return true;
    } catch {
      return false;
    }
  }
}
