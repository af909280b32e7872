import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

export type Environment = Record<string, string | undefined>;

export function homeOf(env: Environment): string {
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
}

/** The XDG rules ignore a relative path. Ours would lie in whichever folder the agent works in. */
function absolute(path: string | undefined): string | undefined {
  return path && isAbsolute(path) ? path : undefined;
}

export function settingsFile(env: Environment = process.env): string {
  const windows = process.platform === "win32" && env.APPDATA;
  return join(absolute(env.XDG_CONFIG_HOME) || windows || join(homeOf(env), ".config"), "sayso", "config.json");
}

export function stateFolder(env: Environment = process.env): string {
  const windows = process.platform === "win32" && env.LOCALAPPDATA;
  return join(absolute(env.XDG_STATE_HOME) || windows || join(homeOf(env), ".local", "state"), "sayso");
}
