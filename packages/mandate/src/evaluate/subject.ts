import { BUILTIN_SERVER, type Call } from "@sayso/protocol";
import type { Effects } from "../effects/effects.ts";
import { effectMentions } from "../effects/mentions.ts";
import { type Host, hostCost, hostOf } from "../match/host.ts";
import type { Machine } from "../paths/machine.ts";
import { builtinMentions, readings, scatteredMentions } from "../paths/mentions.ts";
import { locate, type Mention, type Place } from "../paths/places.ts";
import { isAbsolute } from "../paths/spelling.ts";
import { isPathSelector, isSelector } from "../schema/language.ts";
import { commandMentions } from "../shell/mentions.ts";
import type { ShellCommand } from "../shell/model.ts";
import { isContained, type Tool, toolOf } from "../tools/index.ts";
import { EVERY_PATH, type Language, type PathSelector } from "../types.ts";
import type { Budget } from "./budget.ts";
import { memo } from "./memo.ts";
import { type Selected, select, UNREADABLE } from "./select.ts";
import { toolMentions, toolUrls } from "./tool-mentions.ts";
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
  readonly language: Language;
  /** Language 2: what the tool does, if a table knows it. */
  readonly tool: Tool | undefined;
  /** Language 2: the effects of those commands. */
  readonly effects = new Map<string, Effects[]>();
  /** Language 2: whether the call runs in the sandbox. */
  contained: boolean;
  readonly #effectPlaces = new Map<Effects, Map<string, (Place | null)[]>>();
  #unreadable = false;

  constructor(call: Call, machine: Machine, budget: Budget, language: Language) {
    this.language = language;
    this.tool = language > 1 ? toolOf(call) : undefined;
    this.contained = language > 1 && isContained(call);
    this.call = call;
    this.machine = machine;
    this.budget = budget;
    const { cwd = "" } = machine.context;
    this.base = call.server === BUILTIN_SERVER && isAbsolute(cwd) ? cwd : ".";
  }

  /** A redirect of this call's shell line, as a call of its own. Null is a target that cannot be known. */
  writing(path: string | null): Subject {
    const call = { server: BUILTIN_SERVER, tool: "Write", arguments: { file_path: path } };
    const write = new Subject(call, this.machine, this.budget, this.language);
    write.contained = this.contained;
    write.base = this.base;
    write.#unreadable = path === null;
    return write;
  }

  values(arg: string, spread = true): Selected[] {
    if (this.#unreadable) return [UNREADABLE];
    if (arg !== EVERY_PATH && isSelector(arg, this.language)) return this.#selected(arg);
    return memo(this.#values, spread ? arg : `.${arg}`, () => select(this.call.arguments, arg, spread, this.budget));
  }

  #selected(selector: string): Selected[] {
    const { tool, call } = this;
    if (selector === "$command" && tool?.command) return this.values(tool.command);
    if (selector !== "$url" || tool?.action !== "fetch") return [];
    return memo(this.#values, selector, () => toolUrls(tool, call.arguments, (arg) => this.values(arg)));
  }

  /** The argument that a condition's `arg` stands for. */
  argumentOf(arg: string): string | undefined {
    return arg === "$command" && this.language > 1 ? this.tool?.command : arg;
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

  effectPlaces(effects: Effects, selector: PathSelector): (Place | null)[] {
    const bySelector = memo(this.#effectPlaces, effects, () => new Map());
    return memo(bySelector, selector, () => locate(effectMentions(effects, selector), this.machine, this.budget));
  }

  *#mentions(arg: string): Generator<Mention | null> {
    const { server, tool, arguments: args } = this.call;
    const { base } = this;
    const builtin = server === BUILTIN_SERVER;
    const isSelected = isPathSelector(arg, this.language);
    if (isSelected && this.tool) {
      yield* toolMentions(this.tool, arg, (field) => this.values(field), base);
    } else if (!isSelected || this.#unreadable) {
      const tree = builtin && (tool === "Grep" || tool === "Glob" || this.tool?.tree === true);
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
  /** Language 2: what the command does. */
  effects?: Effects;
  /** The sandbox makes doubt about it harmless. */
  excused?: boolean;
  /** It asks to run outside the sandbox, which only a rule with `outside` allows. */
  leaves?: boolean;
  /** For a redirect in the sandbox: the same as a command, which a `contained` rule may allow. */
  asCommand?: Action;
  /** The argument that holds the line, and the place in it. */
  source?: { arg: string; start: number; end: number; markable: boolean; repeats: boolean };
}
