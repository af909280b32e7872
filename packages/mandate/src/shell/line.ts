import type { ParsedScript } from "unbash";
import { loadBash } from "#parsers";
import { segmentsTest } from "../match/glob.ts";
import type { Machine } from "../paths/machine.ts";
import { LONGEST_PATH, normalise } from "../paths/spelling.ts";
import type { Flow } from "./folders.ts";
import { type Dialect, type Folders, opaqueCommand, type ShellLine, type ShellWrite, type Span } from "./model.ts";
import type { Reader, Scope } from "./scope.ts";
import { isQuickToParse } from "./size.ts";
import { Variables } from "./variables.ts";
import { walkScript } from "./walk.ts";

const MOST_STEPS = 20_000;
const DEEPEST = 64;
/** Text to parse for one call, counted again at each level of nesting. */
const MOST_TEXT = 2 ** 20;

class PastBound extends Error {}

/** Finds the commands and writes in one call's shell lines, within bounds that they share. */
export class LineReader implements Reader {
  readonly machine: Machine;
  readonly safeVariables: ReadonlySet<string>;
  readonly dialect: Dialect;
  writes: ShellWrite[] = [];
  /** The files of reading redirects. On Linux, `< file > /dev/stdin` opens one again, for writing. */
  readonly inputs: ShellWrite[] = [];
  reopensDescriptor = false;
  /** Hears of each step, and may throw to end the reading. */
  onSteps?: (count: number) => void;
  readonly #start: Folders;
  #reopened = 0;
  #steps = 0;
  #text = 0;

  constructor(machine: Machine, folder: string, safeVariables: ReadonlySet<string>, dialect: Dialect) {
    this.dialect = dialect;
    this.machine = machine;
    this.safeVariables = safeVariables;
    this.#start = [folder];
  }

  /** Null is a line that cannot be read. What was found before a bound was passed still counts. */
  read(lines: (string | null)[]): ShellLine {
    const scope: Scope = { reader: this, source: "", commands: [], files: [], repeats: false, depth: 0 };
    this.writes = [];
    let isWhole = !lines.includes(null);
    for (const line of lines) {
      const whole = { start: 0, end: line?.length ?? 0 };
      try {
        this.step(scope);
        const isFollowed = this.dialect.followsVariables && line?.includes("$") && line.length < MOST_TEXT;
        scope.variables = isFollowed ? new Variables(line as string, this.machine.context.home) : undefined;
        if (line === null) this.giveUp(whole, scope);
        else this.readText(line, whole, this.#start, scope);
        if (this.reopensDescriptor) this.writes.push(...this.inputs.slice(this.#reopened));
        if (this.reopensDescriptor) this.#reopened = this.inputs.length;
        this.#doubtStaleGlobs(scope);
      } catch (error) {
        if (!(error instanceof PastBound || error instanceof RangeError)) throw error;
        this.giveUp(whole, scope);
        isWhole = false;
        break;
      }
    }
    return { commands: scope.commands, writes: this.writes, inputs: this.inputs, isWhole };
  }

  /** The client listed each glob's matches before the line ran, so they lack a file that the line itself writes. */
  #doubtStaleGlobs(scope: Scope): void {
    for (const glob of this.writes.length > 0 ? this.machine.askedGlobs : []) {
      this.step(scope, (this.writes.length * glob.length) / 16);
      const matches = segmentsTest(glob.split("/").map((segment) => (/[\\[]|\*\*/.test(segment) ? "*" : segment)));
      const write = this.writes.find(
        ({ path }) => path === null || path.length > LONGEST_PATH || matches(normalise(path).split("/")),
      );
      if (write) scope.commands.push(opaqueCommand(write));
    }
  }

  readText(text: string, span: Span, folders: Folders, scope: Scope): Flow {
    this.parsing(text.length);
    if (!isQuickToParse(text)) throw new PastBound();
    // A shell drops or stops at NUL, and the parser does neither.
    // It also reads `$HOME` across a continued line, where the parser sees a plain `$`.
    if (text.includes("\0") || text.includes("$\\\n")) this.giveUp(span, scope);
    return this.readScript(loadBash().parse(text), span, folders, { ...scope, source: text });
  }

  /** A shell runs the lines before a syntax error, so what did parse is still judged. */
  readScript(script: ParsedScript, span: Span, folders: Folders, scope: Scope): Flow {
    const flow = walkScript(script, folders, {
      ...scope,
      source: script.source ?? scope.source,
      depth: scope.depth + 1,
    });
    if (script.errors?.length) this.giveUp(span, scope);
    return flow;
  }

  /** This part could run anything and write anywhere. */
  giveUp(span: Span, scope: Scope): void {
    scope.commands.push(opaqueCommand(span));
    this.writes.push({ ...span, path: null, repeats: scope.repeats });
  }

  parsing(length: number): void {
    this.#text += length;
    if (this.#text > MOST_TEXT) throw new PastBound();
  }

  step({ depth }: Pick<Scope, "depth">, count = 1): void {
    this.onSteps?.(count);
    this.#steps += count;
    if (this.#steps > MOST_STEPS || depth > DEEPEST) throw new PastBound();
  }
}
