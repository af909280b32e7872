import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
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
