import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";

/** A run's temporary folders. */
export interface RunFolders {
  top: string;
  /** Out of the sandbox's sight: sockets, and git's snapshots. */
  private: string;
  /** Out of its sight too: a file for each line that is about to run. */
  expected: string;
  /** Commands can read it. */
  shared: string;
  /** Commands can write in it, and it is their `/tmp`. */
  scratch: string;
}

/** No sandbox sees the machine's `/tmp`, so none sees another run's folders. */
export function makeTemporaryFolder(prefix: string): string {
  return realpathSync(mkdtempSync(join(process.platform === "linux" ? "/tmp" : tmpdir(), prefix)));
}

export function makeRunFolders(): RunFolders {
  const top = makeTemporaryFolder("sayso-run-");
  const make = (name: string): string => mkdirSync(join(top, name), { recursive: true, mode: 0o700 }) as string;
  return {
    top,
    private: make("private"),
    expected: make("expected"),
    shared: make("shared"),
    scratch: make("scratch"),
  };
}

export function removeRunFolders({ top }: RunFolders): void {
  try {
    rmSync(top, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    console.error(`sayso: ${top} holds read-only folders, and was left behind.`);
  }
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(join(folder, sep));
}

/** With links followed, if it exists. */
export function realOrSame(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
