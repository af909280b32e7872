import { BUILTIN_SERVER, type Call } from "@sayso/protocol";
import { Machine } from "../paths/machine.ts";
import { LineReader } from "../shell/line.ts";
import { emptyCommand } from "../shell/model.ts";
import { EVERY_PATH } from "../types.ts";
import { Budget } from "./budget.ts";
import type { CompiledMandate } from "./compile.ts";
import { type Action, Subject } from "./subject.ts";

/** The built-in tools whose `command` is a shell line, whether or not a rule says so. */
const SHELL_TOOLS = new Set(["Bash", "Monitor", "PowerShell"]);

/** Everything that a call would do and that is judged on its own. There is always at least one action. */
export function actionsOf(
  compiled: CompiledMandate,
  call: Call,
  machine = new Machine(call.context),
  budget = new Budget(),
): Action[] {
  const actions = split(compiled, call, machine, budget);
  // Paths are located before any rule is tried, so that a client's look-ups and the evaluator's reach a bound together.
  for (const { subject, command } of actions) {
    for (const arg of compiled.shortlist(subject.call.server, subject.call.tool).pathArgs) {
      subject.places(arg);
      if (command && arg === EVERY_PATH) subject.commandPlaces(command);
    }
  }
  return actions;
}

function split(compiled: CompiledMandate, call: Call, machine: Machine, budget: Budget): Action[] {
  const subject = new Subject(call, machine, budget);
  const { shellArgs } = compiled.shortlist(call.server, call.tool);
  const builtin = call.server === BUILTIN_SERVER && SHELL_TOOLS.has(call.tool);
  if (!builtin && shellArgs.length === 0) return [{ subject }];

  const reader = new LineReader(machine, subject.base, compiled.safeVariables);
  const actions: Action[] = [];
  for (const arg of new Set(builtin ? ["command", ...shellArgs] : shellArgs)) {
    const values = subject.values(arg);
    if (values.every((value) => value === undefined)) continue;
    const markable = values.length === 1;
    // PowerShell has another grammar.
    const lines = values.map((value) => (typeof value === "string" && call.tool !== "PowerShell" ? value : null));
    const { commands, writes } = reader.read(lines);
    if (commands.length === 0) commands.push(emptyCommand());
    subject.commands.set(arg, commands);
    for (const command of commands) {
      const { start, end, repeats } = command;
      actions.push({ subject, command, source: { arg, start, end, repeats, markable } });
    }
    for (const { path, start, end, repeats } of writes) {
      actions.push({ subject: subject.writing(path), source: { arg, start, end, repeats, markable } });
    }
  }
  return actions.length > 0 ? actions : [{ subject }];
}
