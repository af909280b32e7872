import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";

/** Everything that decides where a client keeps its configuration. */
export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  /** The project folder. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The folder that holds `etc`, `Library` or `Program Files`. */
  systemRoot: string;
  /** Files that Claude Code is given with `--mcp-config`. */
  extraFiles?: string[];
}

export function thisMachine(overrides: Partial<Machine> = {}): Machine {
  const { platform, env } = process;
  const systemRoot = platform === "win32" ? `${env.SystemDrive ?? "C:"}\\` : "/";
  return { platform, home: homedir(), cwd: process.cwd(), env, systemRoot, ...overrides };
}

/** Where desktop programs keep one user's settings. */
export function appFolder({ platform, home, env }: Machine): string {
  if (platform === "darwin") return join(home, "Library", "Application Support");
  if (platform === "win32") return env.APPDATA || join(home, "AppData", "Roaming");
  return env.XDG_CONFIG_HOME || join(home, ".config");
}

export function systemFolder(machine: Machine, names: { linux: string; darwin: string; win32: string }): string {
  const { platform, systemRoot } = machine;
  return join(systemRoot, names[platform === "darwin" || platform === "win32" ? platform : "linux"]);
}

/** The folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const here = resolve(folder);
  return dirname(here) === here ? [here] : [here, ...foldersUpFrom(dirname(here))];
}

export function gitRoot(folder: string): string | undefined {
  return foldersUpFrom(folder).find((above) => existsSync(join(above, ".git")));
}

/** A path as people know it: from the project folder, or from `~`. */
export function shortPath({ home, cwd }: Machine, path: string): string {
  if (cwd !== home && path.startsWith(cwd + sep)) return `.${path.slice(cwd.length)}`;
  return path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}
