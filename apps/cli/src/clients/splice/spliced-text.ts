export type Span = [start: number, end: number];
/** A number is a position in a list. */
export type Path = (string | number)[];
export type Value = string | number | boolean | Value[] | { [key: string]: Value };

/** A key with its value, or a list's item, and the text around it. */
export interface Place {
  span: Span;
  /** From the previous sibling, or the opening bracket. */
  from: number;
  /** To the next sibling, or the closing bracket. */
  to: number;
}

export interface Field extends Place {
  value: Span;
  items: Place[];
  /** It stands in a TOML table, where a line's end does a comma's job. */
  isLine: boolean;
  /** What comes before the last part of a TOML dotted key. */
  prefix: string;
}

/** What a format knows: where things are, and how to spell them. */
export interface Syntax {
  /** The fields that make up the value at `path`, in order, and each place where its key is spelled. */
  locate(text: string, path: Path): { fields: Field[]; keys: Span[] };
  key(name: string): string;
  pair(name: string, value: Value): string;
  value(value: Value): string;
}

export function placesIn([start, end]: Span, spans: Span[]): Place[] {
  return spans.map((span, at) => ({ span, from: spans[at - 1]?.[1] ?? start + 1, to: spans[at + 1]?.[0] ?? end - 1 }));
}

const BARE_COMMA = /^\s*,\s*$/;
const COMMENT_OR_COMMA = /\/\/.*|\/\*[\s\S]*?\*\/|#.*|,/g;

function withoutComma(gap: string): string {
  return gap.replace(COMMENT_OR_COMMA, (found) => (found === "," ? "" : found));
}

/** Part of a JSON or TOML file, edited in place. Each edit touches only its own characters, so its opposite restores them. */
export class SplicedText {
  text: string;
  private readonly syntax: Syntax;
  private readonly base: string[];

  constructor(syntax: Syntax, text: string, base: string[]) {
    this.syntax = syntax;
    this.text = text;
    this.base = base;
  }

  set(key: string, value: Value): void {
    this.splice(this.field([key]).value, this.syntax.value(value));
  }

  rename(path: string[], name: string): void {
    for (const span of this.locate(path).keys.reverse()) this.splice(span, this.syntax.key(name));
  }

  addAfter(sibling: string[], key: string, value: Value): void {
    const { span, isLine, prefix } = this.field(sibling);
    const lead = this.leadOf(span[0]);
    const separator = isLine ? lead : `,${lead || " "}`;
    this.splice([span[1], span[1]], separator + prefix + this.syntax.pair(key, value));
  }

  remove(path: Path): void {
    for (let field = this.locate(path).fields.at(-1); field; field = this.locate(path).fields.at(-1)) {
      const [start, end] = field.span;
      if (field.isLine) this.splice([start - this.leadOf(start).length, end], "");
      else this.cut(field);
      // The next item has moved into its position.
      if (typeof path.at(-1) === "number") return;
    }
  }

  /** Adds a last member between brackets. `spell` gets the line break and indentation that go before it, if any. */
  append(path: Path, spell: (lead: string) => string, step: string): void {
    const { value, items } = this.field(path);
    const last = items.at(-1)?.span;
    if (last) {
      const lead = this.leadOf(last[0]);
      this.splice([last[1], last[1]], `,${lead || " "}${spell(lead)}`);
      return;
    }
    const line = this.text.slice(this.text.lastIndexOf("\n", value[0]) + 1, value[0]);
    const outer = (this.text.includes("\r\n") ? "\r\n" : "\n") + /^[ \t]*/.exec(line)?.[0];
    const comments = this.text.slice(value[0] + 1, value[1] - 1).trimEnd();
    this.splice([value[0] + 1, value[1] - 1], comments + outer + step + spell(outer + step) + outer);
  }

  prepend(key: string, words: string[]): void {
    const { value, items } = this.field([key]);
    const at = items[0]?.span[0] ?? value[0] + 1;
    const separator = `,${this.leadOf(at) || " "}`;
    const text = words.map((word) => this.syntax.value(word)).join(separator);
    this.splice([at, at], items[0] ? text + separator : text);
  }

  dropFirst(key: string, count: number): void {
    for (let dropped = 0; dropped < count; dropped++) this.cut(this.field([key]).items[0] as Place);
  }

  private locate(path: Path): ReturnType<Syntax["locate"]> {
    return this.syntax.locate(this.text, [...this.base, ...path]);
  }

  private field(path: Path): Field {
    return this.locate(path).fields.at(-1) as Field;
  }

  /** The line break and indentation before a position that starts a line. */
  private leadOf(position: number): string {
    const lineStart = Math.max(0, this.text.lastIndexOf("\n", position) - 1);
    return /\r?\n[ \t]*$/.exec(this.text.slice(lineStart, position))?.[0] ?? "";
  }

  private cut({ span: [start, end], from, to }: Place): void {
    const [before, after] = [this.text.slice(from, start), this.text.slice(end, to)];
    if (BARE_COMMA.test(before)) this.splice([from, end], "");
    else if (BARE_COMMA.test(after)) this.splice([start, to], "");
    else if (withoutComma(after) !== after) this.splice([start, to], withoutComma(after));
    else if (before !== "" && (before + after).trim() === "") this.splice([from, to], "");
    else this.splice([from, end], withoutComma(before));
  }

  private splice([start, end]: Span, replacement: string): void {
    this.text = this.text.slice(0, start) + replacement + this.text.slice(end);
  }
}

export interface EntryEdit {
  path: string[];
  edit(entry: SplicedText): void;
}
