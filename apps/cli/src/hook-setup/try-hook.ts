import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { NOT_EXECUTED } from "@sayso/client";
import { stringsIn, type Table } from "../clients/config-file.ts";
import { findProgram, programName } from "../clients/find-program.ts";
import type { Machine } from "../clients/machine.ts";
import { isSaysoProgram } from "../clients/proxied.ts";
import { isFromProject, type Scope } from "../clients/servers.ts";
import { type Finding, ok, warning } from "../shared/findings.ts";
import { shellLine } from "../shared/words.ts";
import { type HookCommand, lineOf } from "./command-line.ts";
import type { OurHandler } from "./hook-groups.ts";

const PATIENCE_MS = 30_000;

export type HookTrial = { result: "blocks" | "untried" } | Broken;

/** `how` completes "The hook …". */
type Broken = { result: "broken"; how: string };

interface Setting {
  machine: Machine;
  shell: string;
  /** Claude Code's CLAUDE_CODE_SHELL_PREFIX. */
  prefix?: string;
  /** The `sayso` that is running. */
  ownProgram: string;
}

function sameFile(one: string, other: string): boolean {
  return realpathSync(one) === realpathSync(other);
}

function asClientRunsIt(handler: Table, { shell, prefix }: Setting): string[] {
  const line = lineOf(handler).replace(/\bSAYSO_KEY=\S*\s+/, "");
  if (Array.isArray(handler.args)) return [line, ...stringsIn(handler.args)];
  if (!prefix) return [shell, "-c", line];
  // The prefix is one program, perhaps with a flag, and gets the whole line as one word.
  return [shell, "-c", shellLine([...prefix.split(/ (?=-\S*$)/), line])];
}

/** With no usable key a sound hook refuses the call, and does so without opening a request. */
function run([program = "", ...args]: string[], { machine, prefix }: Setting): HookTrial {
  const event = {
    hook_event_name: "PreToolUse",
    session_id: "sayso-doctor",
    cwd: machine.cwd,
    tool_name: "Bash",
    tool_input: { command: "true" },
  };
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: machine.cwd,
    env: { ...machine.env, CLAUDE_PROJECT_DIR: machine.cwd, SAYSO_KEY: "none" },
    input: JSON.stringify(event),
    encoding: "utf8",
    timeout: PATIENCE_MS,
  });
  if (status === null)
    return { result: "broken", how: `did not finish (${(error as NodeJS.ErrnoException)?.code ?? "killed"})` };
  const denies = status === 2 || (status === 0 && stdout.includes('"permissionDecision":"deny"'));
  if (denies && (stdout + stderr).includes(NOT_EXECUTED)) return { result: "blocks" };
  const how = status === 0 ? "let a call pass without a key" : `ended with code ${status} and no decision`;
  return {
    result: "broken",
    how: prefix ? `${how}, under CLAUDE_CODE_SHELL_PREFIX` : how,
  };
}

/** The Sayso that a command starts, and the words that it gives it. */
export function locateHook({ words }: HookCommand, machine: Machine): { program: string; args: string[] } | Broken {
  const variables: NodeJS.ProcessEnv = { ...machine.env, HOME: machine.home, CLAUDE_PROJECT_DIR: machine.cwd };
  const expanded = words.map((word) =>
    word.replace(/^~(?=\/)/, "$$HOME").replace(/\$\{?(\w+)\}?/g, (whole, name: string) => variables[name] ?? whole),
  );
  const start = expanded.findIndex((word) => !/^\w+=/.test(word));
  const [first = "", second = "", ...rest] = expanded.slice(start);
  const started = findProgram(first, machine);
  const missing = (file: string): Broken => ({ result: "broken", how: `cannot start: ${file} is missing` });
  if (!started) return missing(first);
  const throughNode = programName(first) !== "sayso";
  const program = throughNode ? resolve(machine.cwd, second) : started;
  if (!existsSync(program)) return missing(program);
  if (!isSaysoProgram(program, "sayso"))
    return { result: "broken", how: `names ${program}, which is not Sayso. It was not run` };
  return { program, args: throughNode ? rest : [second, ...rest] };
}

/** Runs the installed command as the client would, once it has proved to start Sayso and nothing else. */
export function tryHook({ handler, command }: Omit<OurHandler, "matcher">, scope: Scope, setting: Setting): HookTrial {
  const { machine, ownProgram } = setting;
  const found = locateHook(command, machine);
  if ("result" in found) return found;
  if (!isFromProject(scope)) return run(asClientRunsIt(handler, setting), setting);
  // A cloned repository brings its own settings and programs. Its line is never run, and only this Sayso is.
  if (!sameFile(found.program, ownProgram)) return { result: "untried" };
  const ownLine = shellLine([process.execPath, ownProgram, ...found.args]);
  return run(asClientRunsIt({ command: ownLine }, setting), setting);
}

export function passedTrial(result: "blocks" | "untried", shown: string, file: string): Finding {
  if (result === "blocks") return ok("hook", `The hook in ${shown} runs, and blocks a call that it cannot get judged.`);
  const untried = "The hook was not run, since a project's file names another installation of Sayso.";
  return warning("hook_untried", untried, undefined, file);
}
