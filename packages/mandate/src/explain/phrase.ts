import { visibleText } from "@sayso/protocol";

/** A name, path or value from the mandate. Pages set it apart, so that it can never pass for our own words. */
export interface Literal {
  literal: string;
}

/** `a, b or c`. It stays a list, so that a page can fold a long one. */
export interface Series {
  items: Phrase[];
  conjunction: "and" | "or";
}

/** Part of a sentence: our words, with literals and lists among them. */
export type Phrase = (string | Literal | Series)[];

export function literal(text: string): Phrase {
  return [{ literal: visibleText(text).replace(/^ | $/g, "<U+0020>") }];
}

/** A template tag. A string placed in it counts as our own words, so a mandate's text goes through `literal`. */
export function say(words: TemplateStringsArray, ...inserts: (string | number | Phrase)[]): Phrase {
  return words.flatMap((word, index) => {
    const insert = inserts[index] ?? [];
    return [word, ...(Array.isArray(insert) ? insert : [String(insert)])].filter((part) => part !== "");
  });
}

export function series(items: Phrase[], conjunction: Series["conjunction"]): Phrase {
  return items.length > 1 ? [{ items, conjunction }] : items.flat();
}

/** A series with its commas and its conjunction in place. */
function spelledOut({ items, conjunction }: Series): Phrase {
  return items.flatMap((item, index) => {
    if (index === 0) return item;
    return [index === items.length - 1 ? ` ${conjunction} ` : ", ", ...item];
  });
}

export function anyOf(texts: readonly string[]): Phrase {
  return series(texts.map(literal), "or");
}

/** Those that are given, joined by ", or", since each may hold a series of its own. */
export function alternatives(ways: (Phrase | false)[]): Phrase {
  return ways.filter((way) => way !== false).flatMap((way, index) => (index > 0 ? [", or ", ...way] : way));
}

function partText(part: Phrase[number]): string {
  if (typeof part === "string") return part;
  return "items" in part ? phraseText(spelledOut(part)) : `\`${part.literal.replaceAll("`", "<U+0060>")}\``;
}

/** As one line, with each literal between backticks. */
export function phraseText(phrase: Phrase): string {
  return phrase.map(partText).join("");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
}
