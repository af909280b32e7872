import type { ShellWord } from "./model.ts";

/** Names that the shell or other programs act on, and that are often exported already. */
const MEANINGFUL =
  /path$|proxy$|^npm_|^(IFS|HOME|ENV|USER|TMPDIR|PWD|OLDPWD|PS\d|PROMPT\w*|SHELL\w*|BASH\w*|GLOBIGNORE|OPTIND|S?RANDOM|HIST\w+|\w*(EDITOR|PAGER|BROWSER|_HOME|_CONFIG\w*|FLAGS|_OPTS|_OPTIONS)|VISUAL|LESS\w*|CC|CXX|(LD|DYLD|GIT|GH|SSH|NODE|XDG|SAYSO|CARGO|RUSTC|PIP|UV)_\w+|(PYTHON|PERL|RUBY)\w*|GO[A-Z]+)$/i;

/** It may hold a secret: a variable from the environment, other than those that every machine has. */
export const SECRET_VARIABLE =
  /\$\{?(?!(HOME|PWD|OLDPWD|PATH|USER|SHELL|TERM|LANG|TMPDIR|CI|RANDOM|PIPESTATUS|NODE_ENV|GOPATH|VIRTUAL_ENV)\b)[A-Z]\w+/;

/** Whether a line may keep a value under this name without changing what its other commands do. */
export const isOwnVariable = (name: string): boolean => /^[A-Za-z]\w*$/.test(name) && !MEANINGFUL.test(name);

/** `read -r line` sets nothing but variables of the line's own. */
export function readsOwnVariables([program, ...args]: ShellWord[]): boolean {
  return program?.text === "read" && args.every(({ text, known }) => known && (text === "-r" || isOwnVariable(text)));
}

/** Language 2: the variables of a line whose values are certain. */
export class Variables {
  readonly #values = new Map<string, string>();
  readonly #uses = new Map<string, number>();

  constructor(line: string, home: string | undefined) {
    // A name that appears without `$` may be set there, as in `read x`, `for x` and `x+=1`.
    for (const [name] of line.replace(/\\\n|["'\\]/g, "").matchAll(/(?<![\w$]|\$\{)[A-Za-z]\w*/g)) {
      this.#uses.set(name, (this.#uses.get(name) ?? 0) + 1);
    }
    if (home !== undefined && !this.#uses.has("HOME")) this.#keep("HOME", home);
  }

  /** For an assignment that is sure to run, in the shell itself. */
  assign({ text, known }: ShellWord): void {
    const name = text.split("=", 1)[0] as string;
    if (known && this.#uses.get(name) === 1) this.#keep(name, text.slice(name.length + 1));
  }

  /** Only a value that means the same with and without quotes. */
  #keep(name: string, value: string): void {
    if (/^[\w./@%+:-]+$/.test(value) && !this.#uses.has("IFS")) this.#values.set(name, value);
  }

  /** For `$name` and `${name}`. */
  valueOf(expansion: string): string | undefined {
    return this.#values.get(/^\$(?:(\w+)|\{(\w+)\})$/.exec(expansion)?.slice(1).join("") ?? "");
  }
}
