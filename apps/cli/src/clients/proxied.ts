import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readConfig, stringsIn, type Table, valueAt } from "./config-file.ts";
import { findProgram, programName } from "./find-program.ts";
import type { Machine } from "./machine.ts";

const PACKAGE_NAMES = ["sayso", "sayso-client"];

export interface ProxyLaunch {
  /** How many of the entry's `args` only serve to start the proxy. Its own arguments follow. */
  skip: number;
  /** The program as the entry names it, or the interpreter if that is what is missing. */
  program: string;
  /** `other` is a program that only bears the name. */
  found: "sayso" | "other" | "nothing";
}

/** `${NAME}`, `${NAME:-default}` and the editors' `${env:NAME}`, `${userHome}` and `${workspaceFolder}`. */
export function expandVariables(text: string, { env, home, cwd }: Machine): string {
  const values: NodeJS.ProcessEnv = { ...env, userHome: home, workspaceFolder: cwd };
  return text.replace(
    /\$\{(?:env:)?(\w+)(?::-([^{}]*))?\}/g,
    (whole, name: string, fallback?: string) => values[name] || (fallback ?? whole),
  );
}

/** Whether the file is `program` of an installed Sayso, through any links. A name alone proves nothing. */
export function isSaysoProgram(file: string | undefined, program: "sayso" | "sayso-mcp"): boolean {
  if (!file) return false;
  try {
    const real = realpathSync(file);
    if (basename(real) === `${program}.cjs`) {
      return PACKAGE_NAMES.includes(String(readConfig(join(real, "../../package.json"), [])?.name));
    }
    // On Windows npm installs a batch file, beside or inside node_modules, in place of a link.
    const folders = real.endsWith(".cmd") ? [join(dirname(real), "node_modules"), join(real, "../..")] : [];
    return folders.some((folder) =>
      PACKAGE_NAMES.some((name) => isSaysoProgram(join(folder, name, "dist", `${program}.cjs`), program)),
    );
  } catch {
    return false;
  }
}

/** How the entry starts `sayso-mcp`: directly, through `node` or through `cmd /c`. */
export function proxyLaunch(entry: Table, machine: Machine): ProxyLaunch | undefined {
  if (typeof entry.command !== "string" || (entry.type ?? "stdio") !== "stdio") return undefined;
  // With both, some clients ignore the command.
  if (entry.url || entry.httpUrl || entry.serverUrl) return undefined;
  const words = [entry.command, ...stringsIn(entry.args)].map((word) => expandVariables(word, machine));
  const ownPath = valueAt(entry, ["env", "PATH"]);
  const searchPath = typeof ownPath === "string" ? expandVariables(ownPath, machine) : undefined;

  const start = programName(words[0] ?? "") === "cmd" && words[1]?.toLowerCase() === "/c" ? 2 : 0;
  const [first = "", second = ""] = words.slice(start);
  const started = findProgram(first, machine, searchPath);
  if (programName(first) === "sayso-mcp") return { skip: start, program: first, found: identify(started) };
  if (!/^node(js)?$/.test(programName(first)) || programName(second) !== "sayso-mcp") return undefined;
  if (!started) return { skip: start + 1, program: first, found: "nothing" };
  return { skip: start + 1, program: second, found: identify(resolve(machine.cwd, second)) };
}

function identify(file: string | undefined): ProxyLaunch["found"] {
  if (isSaysoProgram(file, "sayso-mcp")) return "sayso";
  return file && existsSync(file) ? "other" : "nothing";
}

/** Whether every call to this server passes through Sayso's proxy. In doubt, no. */
export function runsProxy(entry: Table, machine: Machine): boolean {
  return proxyLaunch(entry, machine)?.found === "sayso";
}
