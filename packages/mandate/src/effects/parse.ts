import { programName, type ShellWord } from "../shell/model.ts";
import { isOutsideDeed } from "./deeds.ts";
import { guessAtOption, guessAtTask, guessAtTasks, guessAtWord } from "./guesses.ts";
import { type Lookup, lookupOf, programUsage, UNKNOWN_PROGRAM } from "./table.ts";
import { plainWord, type Reading, type Role, type Usage } from "./usage.ts";

/** A program in another folder has a known name at most: the agent may have written it. */
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;
const RUNS_THE_REST: ReadonlySet<Role> = new Set(["command", "tool"]);

/** `git` and `ssh` are seldom anything but programs, whereas `test` and `install` are often subcommands. */
const isUnmistakable = ({ sub, does = "nothing" }: Usage): boolean =>
  !!sub || (does !== "nothing" && isOutsideDeed(does));

const readings = new WeakMap<ShellWord[], Reading>();

/** Takes a command's words apart by the table. The same list of words gives the same object. */
export function readingOf(words: ShellWord[]): Reading {
  const reading = readings.get(words) ?? new Parser(words).read();
  readings.set(words, reading);
  return reading;
}

class Parser {
  readonly #program: ShellWord;
  readonly #reading: Reading;
  readonly #overlays = new Set<Usage>();
  /** Innermost first. */
  #lookups: Lookup[];
  #at = 0;

  constructor([program = plainWord(":"), ...args]: ShellWord[]) {
    const name = programName(program.text);
    const usage = (program.known && programUsage(name)) || UNKNOWN_PROGRAM;
    this.#program = program;
    this.#lookups = [lookupOf(usage)];
    const found = { deeds: new Set<never>(), maybe: new Set<never>(), given: new Set<string>() };
    this.#reading = {
      name,
      usage,
      args,
      ...found,
      unsure: !program.known,
      operands: [],
      values: [],
      inner: [],
      branches: [],
    };
  }

  read(): Reading {
    const reading = this.#reading;
    const { parse, always } = reading.usage;
    if (!parse) this.#readWords();
    else if (!this.#asksForHelp()) parse(reading.args, reading);
    if (this.#asksForHelp()) reading.usage = {};
    this.#settleUsage();
    if (!parse) this.#assignOperands();
    this.#readProgram();
    this.#guessInner();
    for (const { role, word } of reading.values) {
      if (role === "task" || role === "script") guessAtTask(word, role === "script", reading);
    }
    // The words after `test` pick tests, whereas those after another task may be its subcommands.
    if (reading.values.some(({ role }) => role === "script" || (role === "task" && reading.deeds.has("run"))))
      guessAtTasks(reading);
    reading.usage.refine?.(reading);
    always?.(reading);
    return reading;
  }

  /** Only subcommands come before it, so nothing else can be meant. */
  #asksForHelp(): boolean {
    const { args, name, usage } = this.#reading;
    const isAlone = args.length < 8 && args.length === name.split(" ").length && usage !== UNKNOWN_PROGRAM;
    return isAlone && /^--(help|version)$/.test(args.at(-1)?.text ?? "");
  }

  #readWords(): void {
    const { args } = this.#reading;
    while (this.#at < args.length && !this.#asksForHelp()) this.#readWord(args[this.#at++] as ShellWord);
  }

  #readWord(word: ShellWord): void {
    const reading = this.#reading;
    const { text, known, shape } = word;
    const optionsEnded = reading.beforeDashes !== undefined;
    if (known && text === "--" && !optionsEnded) reading.beforeDashes = reading.operands.length;
    else if (!optionsEnded && /^-./s.test(text) && (known || /^--[\w-]+=/.test(text))) this.#readOption(word);
    else {
      const mayBeOption = !optionsEnded && !/^([\w./~]|<\()/.test(text);
      if (!known && (mayBeOption || shape === "many")) this.#doubt();
      this.#readOperand(word);
    }
    if (!known && !shape) reading.unsure = true;
  }

  #doubt(): void {
    this.#reading.unsure ||= !this.#reading.usage.inert;
  }

  #readOperand(word: ShellWord): void {
    const reading = this.#reading;
    const { usage, operands, args } = reading;
    const { sub } = this.#lookups[0] as Lookup;
    if (usage.sub) {
      const named = word.known ? (sub.get(word.text) ?? sub.get("?")) : undefined;
      if (!word.known || (named && this.#mayBeValue(sub))) reading.unsure = true;
      this.#descend(named ?? sub.get("*") ?? UNKNOWN_PROGRAM);
      if (named) reading.name += ` ${word.text}`;
      else this.#readOperand(word);
      return;
    }
    const roles = usage.operands?.split(" ") ?? [];
    const last = roles.at(-1) as Role;
    if (roles[0] === "variable*" && /^\w+=/.test(word.text)) reading.values.push({ role: "variable", word });
    else if (RUNS_THE_REST.has(last) && operands.length >= roles.filter((role) => !role.endsWith("*")).length - 1) {
      reading.inner.push(args.slice(this.#at - 1));
      if (last === "tool" && !programUsage(programName(word.text))?.open) reading.deeds.add("run");
      this.#at = args.length;
    } else operands.push(word);
    // An interpreter's own options end at its script.
    if (roles[0] === "script") reading.beforeDashes ??= 0;
  }

  /** In `gh pr -b view merge`, what looks like the subcommand is an option's value. */
  #mayBeValue(subcommands: Lookup["sub"]): boolean {
    const { args, usage, values } = this.#reading;
    const before = args[this.#at - 2];
    if (!before || !/^-[^=]+$/.test(before.text) || this.#isListed(before.text) || values.at(-1)?.word === before)
      return false;
    return !usage.open || args.slice(this.#at).some(({ text }) => subcommands.has(text));
  }

  #descend(usage: Usage): void {
    const { shares, open } = this.#reading.usage;
    // `git -c` is not `git switch -c`.
    for (const value of shares ? [] : this.#reading.values) {
      if (value.option?.startsWith("-")) value.option = `outer${value.option}`;
    }
    this.#reading.usage = { ...(shares && { shares, open }), ...usage };
    this.#lookups = [lookupOf(usage), ...(shares ? this.#lookups : [])];
  }

  #readOption(word: ShellWord): void {
    const { text } = word;
    const equals = text.indexOf("=");
    const name = equals === -1 ? text : text.slice(0, equals);
    const attached = equals === -1 ? undefined : text.slice(equals + 1);
    if (this.#isListed(name) && (name.length > 2 || attached === undefined || this.#reading.usage.open))
      this.#take(name, attached, word);
    else if (this.#reading.usage.open && !this.#isListed(text.slice(0, 2))) guessAtOption(name, word, this.#reading);
    else if (text.startsWith("--")) this.#readUnlisted(name, attached, word);
    else {
      for (let at = 1; at < Math.min(text.length, 64); at++) {
        if (this.#take(`-${text[at]}`, text.slice(at + 1) || undefined, word)) return;
      }
      if (text.length > 64) this.#doubt();
    }
  }

  /** Many programs take the start of a long option for the whole. That counts only where it asks for more caution. */
  #readUnlisted(name: string, attached: string | undefined, word: ShellWord): void {
    const reading = this.#reading;
    const meant = this.#lookups.flatMap(({ cautious }) => cautious.filter((option) => option.startsWith(name)));
    for (const option of meant) this.#take(option, attached, word);
    // It may take back an option that made the command harmless, as `--no-dry-run` does.
    if (name.startsWith("--no-") && [...reading.given].some((given) => given.startsWith(`--${name.slice(5)}`)))
      reading.unsure = true;
    if (meant.length === 0 && attached) reading.values.push({ role: "input", word: { ...word, text: attached } });
  }

  #isListed(option: string): boolean {
    return this.#lookups.some(({ names }) => names.has(option));
  }

  /** True if the option takes a value. */
  #take(option: string, attached: string | undefined, source: ShellWord): boolean {
    const reading = this.#reading;
    reading.given.add(option);
    for (const { overlays } of this.#lookups) for (const usage of overlays.get(option) ?? []) this.#overlays.add(usage);
    const role = this.#lookups.find(({ roles }) => roles.has(option))?.roles.get(option);
    if (!role) return false;
    const next = reading.args[this.#at];
    const takesNext = attached === undefined && (role !== "suffix" || next?.text === "");
    const word = attached === undefined ? takesNext && next : { ...source, text: attached, tilde: attached[0] === "~" };
    if (takesNext) this.#at++;
    if (!word) return true;
    // It may be several words, of which the option takes only the first.
    const mayBeSeveral =
      word.unordered || (!word.known && word.shape !== "one" && (takesNext || word.shape !== "glob"));
    if (mayBeSeveral) reading.unsure = true;
    if (role === "line") reading.inner.push(word.known ? word.text : null);
    reading.values.push({ role, word, option });
    return true;
  }

  #settleUsage(): void {
    const reading = this.#reading;
    const isAlone = reading.operands.length === 0 && reading.inner.length === 0;
    const layers = [reading.usage, (isAlone && reading.usage.alone) || {}];
    // In the table's order, so that the order of the options cannot matter.
    for (const { inOrder } of this.#lookups.toReversed())
      layers.push(...inOrder.filter((each) => this.#overlays.has(each)));
    reading.usage = Object.assign({}, ...layers);
    // The options of a program count for its subcommand too.
    for (const { also, maybe } of [...layers, ...this.#overlays]) {
      if (also) reading.deeds.add(also);
      if (maybe) reading.maybe.add(maybe);
    }
    const { does = "read" } = reading.usage;
    if (does !== "nothing") reading.deeds.add(does);
  }

  #assignOperands(): void {
    const reading = this.#reading;
    const { operands, usage } = reading;
    const roles = (usage.operands ?? (usage.open ? "any*" : "text*")).split(" ");
    const many = roles.findIndex((role) => role.endsWith("*"));
    const extra = operands.length - roles.length;
    for (const [at, word] of operands.entries()) {
      const position = many === -1 || at < many ? at : Math.max(many, at - extra);
      const role = (roles[position]?.replace("*", "") ?? "any") as Role;
      // A word that may be several shifts the roles of those after it.
      if ((word.unordered || (!word.known && word.shape !== "one")) && position !== many) this.#doubt();
      if (role === "line") reading.inner.push(word.known ? word.text : null);
      if (role === "any") guessAtWord(word, reading);
      else reading.values.push({ role, word, tree: usage.tree });
    }
    const searched = roles[many]?.slice(0, -1) as Role;
    if (usage.tree && extra < 0 && many === roles.length - 1) {
      reading.values.push({ role: searched, word: plainWord("."), tree: true });
    }
  }

  #readProgram(): void {
    const reading = this.#reading;
    const { text, known } = this.#program;
    const isUnknown = !programUsage(programName(text));
    if (known && text.includes("/") && !SYSTEM_FOLDER.test(text)) {
      if (isUnknown) reading.deeds.delete("run");
      else reading.deeds.add(reading.usage.open && ![...reading.deeds].some(isOutsideDeed) ? "build" : "run");
      reading.values.push({ role: isUnknown ? "script" : "name", word: this.#program, option: "program" });
    }
  }

  /** A program that is given a known command often runs it, as a wrapper that no table lists does. */
  #guessInner(): void {
    const reading = this.#reading;
    const { usage, operands, args, beforeDashes = 0 } = reading;
    const isUnknown = usage.refine === UNKNOWN_PROGRAM.refine;
    const start = operands.find(({ text, known }, at) => {
      const named = known ? programUsage(text) : undefined;
      return named && (usage.mayWrap || (isUnknown && at === beforeDashes && isUnmistakable(named)));
    });
    const lines = operands.filter(({ text, known }) => usage.mayWrap && known && text.includes(" "));
    if (start) reading.inner.push(args.slice(args.indexOf(start)));
    else if (lines.length > 0) reading.inner.push(lines.map(({ text }) => text).join("\n"));
    else return;
    reading.guessesInner = true;
  }
}
