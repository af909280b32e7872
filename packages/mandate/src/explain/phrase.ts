import { visibleText } from "@sayso/protocol";

/** A name, path or value from the mandate. Pages set it apart, so that it can never pass for our own words. */
export interface Literal {
  literal: string;
}

/** Part of a sentence: our words, with literals among them. */
export type Phrase = (string | Literal)[];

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

/** `a, b or c` */
export function series(items: Phrase[], conjunction: "and" | "or"): Phrase {
  return items.flatMap((item, index) => {
    if (index === 0) return item;
    return [index === items.length - 1 ? ` ${conjunction} ` : ", ", ...item];
  });
}

export function anyOf(texts: readonly string[]): Phrase {
  return series(texts.map(literal), "or");
}

/** As one line, with each literal between backticks. */
export function phraseText(phrase: Phrase): string {
  return phrase
    .map((part) => (typeof part === "string" ? part : `\`${part.literal.replaceAll("`", "<U+0060>")}\``))
    .join("");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
}
