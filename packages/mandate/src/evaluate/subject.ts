import { BUILTIN_SERVER, type Call } from "@sayso/protocol";
import { type Host, hostCost, hostOf } from "../match/host.ts";
import type { Machine } from "../paths/machine.ts";
import { builtinMentions, readings, scatteredMentions } from "../paths/mentions.ts";
import { locate, type Mention, type Place } from "../paths/places.ts";
import { isAbsolute } from "../paths/spelling.ts";
import { commandMentions } from "../shell/mentions.ts";
import type { ShellCommand } from "../shell/model.ts";
import { EVERY_PATH } from "../types.ts";
import type { Budget } from "./budget.ts";
import { memo } from "./memo.ts";
import { type Selected, select, UNREADABLE } from "./select.ts";
import type { Truth } from "./truth.ts";

/** A call as conditions see it. Each argument is read once, however many rules ask. */
export class Subject {
  readonly call: Call;
  readonly machine: Machine;
  readonly budget: Budget;
  /** The commands in each argument that holds a shell line. */
  readonly commands = new Map<string, ShellCommand[]>();
  /** Answers that are the same for every command of a line. */
  readonly answers = new Map<object, Truth>();
  readonly #values = new Map<string, Selected[]>();
  readonly #hosts = new Map<string, Host | undefined>();
  readonly #places = new Map<string | ShellCommand, (Place | null)[]>();
  /** Where relative paths start. An MCP server picks its own folder, whatever the client's is. */
  base: string;
  #unreadable = false;

  constructor(call: Call, machine: Machine, budget: Budget) {
    this.call = call;
    this.machine = machine;
    this.budget = budget;
    const { cwd = "" } = machine.context;
    this.base = call.server === BUILTIN_SERVER && isAbsolute(cwd) ? cwd : ".";
  }

  /** A redirect of this call's shell line, as a call of its own. Null is a target that cannot be known. */
  writing(path: string | null): Subject {
    const call = { server: BUILTIN_SERVER, tool: "Write", arguments: { file_path: path } };
    const write = new Subject(call, this.machine, this.budget);
    write.base = this.base;
    write.#unreadable = path === null;
    return write;
  }

  values(arg: string, spread = true): Selected[] {
    if (this.#unreadable) return [UNREADABLE];
    return memo(this.#values, spread ? arg : `.${arg}`, () => select(this.call.arguments, arg, spread, this.budget));
  }

  host(url: string): Host | undefined {
    return memo(this.#hosts, url, () => (this.budget.spend(hostCost(url)) ? hostOf(url) : undefined));
  }

  /** The places that an argument names. Under `$paths`, those of a shell line are left to `commandPlaces`. */
  places(arg: string): (Place | null)[] {
    return memo(this.#places, arg, () => locate(this.#mentions(arg), this.machine, this.budget));
  }

  commandPlaces(command: ShellCommand): (Place | null)[] {
    return memo(this.#places, command, () => locate(commandMentions(command), this.machine, this.budget));
  }

  *#mentions(arg: string): Generator<Mention | null> {
    const { server, tool, arguments: args } = this.call;
    const { base } = this;
    const builtin = server === BUILTIN_SERVER;
    if (arg !== EVERY_PATH || this.#unreadable) {
      const tree = builtin && (tool === "Grep" || tool === "Glob");
      for (const text of this.values(arg)) {
        if (text !== undefined) yield* typeof text === "string" ? readings({ text, base, tree }) : [null];
      }
    } else if (builtin) {
      yield* builtinMentions(tool, args, base);
    } else {
      yield* scatteredMentions(args, this.commands);
    }
  }
}

/** One thing to judge: a whole call, one command of its shell line, or one file that the line writes. */
export interface Action {
  subject: Subject;
  command?: ShellCommand;
  /** The argument that holds the line, and the place in it. */
  source?: { arg: string; start: number; end: number; markable: boolean; repeats: boolean };
}
