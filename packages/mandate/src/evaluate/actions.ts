import { BUILTIN_SERVER, type Call, OUTSIDE_TOOL } from "@sayso/protocol";
import { type Effects, isSafeToContain, redirectEffects } from "../effects/effects.ts";
import { effectsIn, KNOWING_DIALECT } from "../effects/line.ts";
import { Machine } from "../paths/machine.ts";
import { Workspace } from "../paths/workspace.ts";
import { isPathSelector } from "../schema/language.ts";
import { LineReader } from "../shell/line.ts";
import { emptyCommand, type ShellCommand, type ShellWrite } from "../shell/model.ts";
import { GUESSING_DIALECT } from "../shell/wrappers.ts";
import { isContained } from "../tools/index.ts";
import { Budget } from "./budget.ts";
import type { CompiledMandate } from "./compile.ts";
import { type Action, Subject } from "./subject.ts";

/** Language 1: the built-in tools whose `command` is a shell line, whether or not a rule says so. */
const SHELL_TOOLS = new Set(["Bash", "Monitor", "PowerShell"]);

/** About what one step of reading a shell line takes, in the units of `Budget`. */
const WORK_PER_STEP = 1024;

export function machineFor({ language }: CompiledMandate, call: Call): Machine {
  return language === 1 ? new Machine(call.context) : new Workspace(call.context, isContained(call));
}

/** The arguments that hold shell lines, and whether those are in bash's grammar. */
function linesOf(compiled: CompiledMandate, subject: Subject): { args: Set<string>; isBash: boolean } {
  const { call, tool } = subject;
  const isFirstShell = compiled.language === 1 && call.server === BUILTIN_SERVER && SHELL_TOOLS.has(call.tool);
  const named = compiled.shortlistFor(subject).shellArgs.map((arg) => subject.argumentOf(arg));
  const args = [isFirstShell ? "command" : tool?.command, ...named].filter((arg) => arg !== undefined);
  return { args: new Set(args), isBash: call.tool !== "PowerShell" && !tool?.otherShell };
}

/** Everything that a call would do and that is judged on its own. There is always at least one action. */
export function actionsOf(
  compiled: CompiledMandate,
  call: Call,
  machine = machineFor(compiled, call),
  budget = new Budget(),
): Action[] {
  const actions = split(compiled, call, machine, budget);
  const leaves = compiled.language > 1 && call.server === BUILTIN_SERVER && call.tool === OUTSIDE_TOOL;
  if (leaves) for (const action of actions) action.leaves = true;
  // Paths are located before any rule is tried, so that a client's look-ups and the evaluator's reach a bound together.
  for (const { subject, command, effects } of actions) {
    for (const arg of compiled.shortlistFor(subject).pathArgs) {
      subject.places(arg);
      if (!command || !isPathSelector(arg, compiled.language)) continue;
      if (effects) subject.effectPlaces(effects, arg);
      else subject.commandPlaces(command);
    }
  }
  return actions;
}

function split(compiled: CompiledMandate, call: Call, machine: Machine, budget: Budget): Action[] {
  const { language, safeVariables } = compiled;
  const subject = new Subject(call, machine, budget, language);
  const { args, isBash } = linesOf(compiled, subject);
  if (args.size === 0) return [{ subject }];

  const reader = new LineReader(
    machine,
    subject.base,
    safeVariables,
    language === 1 ? GUESSING_DIALECT : KNOWING_DIALECT,
  );
  reader.onSteps = (count) => budget.reportUncharged(WORK_PER_STEP * count);
  const actions: Action[] = [];
  for (const arg of args) {
    const values = subject.values(arg);
    if (values.every((value) => value === undefined)) continue;
    const markable = values.length === 1;
    const lines = values.map((value) => (typeof value === "string" && isBash ? value : null));
    const line = reader.read(lines);
    const { commands, writes } = line;
    if (commands.length === 0) commands.push(emptyCommand());
    subject.commands.set(arg, commands);
    const sourceOf = ({ start, end, repeats }: ShellCommand | ShellWrite) => ({ arg, start, end, repeats, markable });
    const actionOf = (effects: Effects, source = sourceOf(effects.command)): Action => {
      return {
        subject,
        command: effects.command,
        effects,
        source,
        excused: subject.contained && line.isWhole && isSafeToContain(effects),
      };
    };
    if (machine instanceof Workspace) {
      const found = effectsIn(line, machine, safeVariables);
      subject.effects.set(arg, found);
      for (const effects of found) actions.push(actionOf(effects));
    } else for (const command of commands) actions.push({ subject, command, source: sourceOf(command) });
    for (const write of writes) {
      const redirect = { subject: subject.writing(write.path), source: sourceOf(write) };
      const asCommand = subject.contained && actionOf(redirectEffects(emptyCommand(), write.path), redirect.source);
      actions.push(asCommand ? { ...redirect, excused: asCommand.excused, asCommand } : redirect);
    }
  }
  return actions.length > 0 ? actions : [{ subject }];
}
