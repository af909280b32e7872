import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Unreadable } from "./config-file.ts";

/** The paths in a folder, in order of name. A missing folder is empty. */
export function pathsIn(folder: string, faulty: Unreadable[]): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT" && code !== "ENOTDIR") faulty.push({ file: folder, problem: `cannot be opened (${code})` });
    return [];
  }
}
