// Small scripts that take a program's place on a PATH, and hand its words to the launcher.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellLine } from "../shared/words.ts";
import { helperFile } from "./programs.ts";
import { STAYS_INSIDE } from "./relay/runner.ts";

/** In the sandbox, it asks to run the rest of its words outside. */
export const OUTSIDE_PROGRAM = "sayso-outside";
export const FORGE_PROGRAMS = ["gh", "glab"];

/** Git is called often, so only the subcommands that may need a remote wait for an answer. */
const GIT_MAY_LEAVE = 'case " $* " in (*" push "*|*" fetch "*|*" pull "*|*"remote "*) ;; (*) false;; esac && ';

/** `socket` is `-` in the sandbox. The user's NODE_OPTIONS could load a file of the project. */
export function relayWords(socket: string): string[] {
  return ["/usr/bin/env", "-u", "NODE_OPTIONS", process.execPath, helperFile("relay.cjs"), socket];
}

function write(folder: string, name: string, lines: string[]): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), ["#!/bin/sh", ...lines, ""].join("\n"), { mode: 0o755 });
}

/** Unless the launcher takes the command, the next program of that name outside `runFolder` runs it. */
export function writeStandIn(folder: string, name: string, relay: string[], runFolder: string): void {
  const word = shellLine([name]);
  const onlyIf = name === "git" && relay.includes("-") ? GIT_MAY_LEAVE : "";
  write(folder, name, [
    `${onlyIf}{ ${shellLine(relay)} ${word} "$@"; code=$?; [ $code = ${STAYS_INSIDE} ] || exit $code; }`,
    "set -f; IFS=:",
    "for folder in $PATH; do",
    `  case $folder in (${shellLine([runFolder])}/*) continue;; esac`,
    `  [ -f "$folder"/${word} ] && [ -x "$folder"/${word} ] && exec "$folder"/${word} "$@"`,
    "done",
    `echo ${word}: command not found >&2; exit 127`,
  ]);
}

export function writeOutsideProgram(folder: string): void {
  write(folder, OUTSIDE_PROGRAM, [`exec ${shellLine([...relayWords("-"), OUTSIDE_PROGRAM])} "$@"`]);
}

/**
 * For root, the sandbox keeps an outer `/proc`, since a fresh one would let root change the kernel's settings. Its
 * numbers are not those that `kill` takes, so these two translate them.
 */
export function writeProcessFinders(folder: string, pgrep: string): void {
  const find = [
    `found=$(exec ${shellLine([pgrep])} "$@") || exit`,
    // Without this script and its subshell, which `-f` matches too.
    `found=$(for pid in $(echo "$found" | cut -d" " -f1); do grep -qsF -- "$0" /proc/$pid/cmdline ||`,
    `  awk 'NF == 3 && $1 == "NSpid:" { print $3 }' /proc/$pid/status 2>/dev/null; done)`,
    '[ -n "$found" ] || exit 1',
  ];
  write(folder, "pgrep", [...find, 'echo "$found"']);
  const readSignal = `signal=TERM; case $1 in (-[0-9]*|-[A-Z][A-Z]*) signal=\${1#-}; shift;; esac`;
  write(folder, "pkill", [readSignal, ...find, `kill -"\${signal#SIG}" $found`]);
}
