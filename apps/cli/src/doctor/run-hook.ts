import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { NOT_EXECUTED } from "@sayso/client";
import { stringsIn, type Table } from "../clients/config-file.ts";
import { findProgram, programName } from "../clients/find-program.ts";
import type { Machine } from "../clients/machine.ts";
import { isSaysoProgram } from "../clients/proxied.ts";
import type { Scope } from "../clients/servers.ts";
import type { OurHook } from "../hook/installed.ts";

const PATIENCE_MS = 30_000;

/** `how` is the program that is missing or foreign, or what the broken one did. */
export type Trial = { result: "blocks" | "untried" } | { result: "missing" | "foreign" | "broken"; how: string };

function sameFile(one: string, other: string): boolean {
  return realpathSync(one) === realpathSync(other);
}

function asClaudeCodeRunsIt(handler: Table, { platform, env }: Machine): string[] {
  const line = String(handler.command)
    .trim()
    .replace(/\bSAYSO_KEY=\S*\s+/, "");
  if (Array.isArray(handler.args)) return [line, ...stringsIn(handler.args)];
  return [platform === "win32" ? env.CLAUDE_CODE_GIT_BASH_PATH || "bash" : "/bin/sh", "-c", line];
}

/** With no usable key a sound hook refuses the call, and does so without opening a request. */
function run([program = "", ...args]: string[], machine: Machine): Trial {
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
  return {
    result: "broken",
    how: status === 0 ? "let a call pass without a key" : `ended with code ${status} and no decision`,
  };
}

/** Runs the installed command as Claude Code would, once it has proved to start Sayso and nothing else. */
export function tryHook(handler: Table, { words }: OurHook, scope: Scope, machine: Machine, ownProgram: string): Trial {
  const variables: NodeJS.ProcessEnv = { ...machine.env, HOME: machine.home, CLAUDE_PROJECT_DIR: machine.cwd };
  const expanded = words.map((word) =>
    word.replace(/^~(?=\/)/, "$$HOME").replace(/\$\{?(\w+)\}?/g, (whole, name: string) => variables[name] ?? whole),
  );
  const start = expanded.findIndex((word) => !/^\w+=/.test(word));
  const [first = "", second = "", ...rest] = expanded.slice(start);
  const started = findProgram(first, machine);
  if (!started) return { result: "missing", how: first };
  const throughNode = programName(first) !== "sayso";
  const program = throughNode ? resolve(machine.cwd, second) : started;
  if (!existsSync(program)) return { result: "missing", how: program };
  if (!isSaysoProgram(program, "sayso")) return { result: "foreign", how: program };

  if (scope === "user" || scope === "managed") return run(asClaudeCodeRunsIt(handler, machine), machine);

  // A cloned repository brings its own settings and programs. Its line never reaches a shell, and only this Sayso runs.
  if (!sameFile(program, ownProgram)) return { result: "untried" };
  return run([process.execPath, ownProgram, ...(throughNode ? rest : [second, ...rest])], machine);
}
