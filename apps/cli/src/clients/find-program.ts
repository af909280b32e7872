import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Machine } from "./machine.ts";

function canRun(file: string, { platform }: Machine): boolean {
  try {
    if (platform !== "win32") accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The file that starting `command` would run. */
export function findProgram(
  command: string,
  machine: Machine,
  searchPath = machine.env.PATH ?? "",
): string | undefined {
  const endings = machine.platform === "win32" ? [".exe", ".cmd", ""] : [""];
  const folders = /[\\/]/.test(command) ? [""] : searchPath.split(delimiter);
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(machine.cwd, folder, command + ending)))
    .find((file) => canRun(file, machine));
}

/** `C:\bin\Node.exe` as `node`. */
export function programName(command: string): string {
  return (command.split(/[\\/]/).at(-1) ?? "").toLowerCase().replace(/\.(exe|cmd|cjs)$/, "");
}

/** `npx` puts a project's programs on the PATH, and a cloned repository's are not to be run. */
function pathOutsideProject({ env, cwd, home }: Machine): string[] {
  const isInProject = (path: string): boolean =>
    relative(cwd, path).split(sep)[0] !== ".." && !isAbsolute(relative(cwd, path));
  return (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && (isInProject(home) || !isInProject(folder)));
}

/** The program that the user has `named`, or else the one on the PATH or in one of `otherFolders`. */
export function findInstalled(
  name: string,
  named: string | undefined,
  machine: Machine,
  otherFolders: string[] = [],
): string | undefined {
  if (named) return findProgram(named, machine);
  const folders = [...pathOutsideProject(machine), ...otherFolders];
  return folders.map((folder) => findProgram(join(folder, name), machine)).find(Boolean);
}
