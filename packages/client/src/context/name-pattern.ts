// Glob libraries differ from bash on brackets, leading dots and characters beyond U+FFFF. A match that bash finds and
// we miss would be a file that the mandate never saw, so this follows bash, and declines what depends on the locale.

const STAR = Symbol("any characters");
const TOKEN = /\\(?<escaped>.)|\[(?<not>[!^]?)(?<set>\]?[^\]]*)\]|./gsu;
const RANGE = /(.)-(.)|./gsu;

type Token = typeof STAR | string | ((character: string) => boolean);

/** One part of a path: the name itself if nothing in it is special, and `undefined` if we cannot be sure of bash. */
export function namePattern(part: string): string | ((name: string) => boolean) | undefined {
  const tokens: Token[] = [];
  for (const { 0: text, groups: { escaped, not, set } = {} } of part.matchAll(TOKEN)) {
    if (set !== undefined && (set === "" || /[[\\]/.test(set))) return undefined;
    if (set !== undefined) tokens.push(inSet(set, not !== ""));
    else tokens.push(escaped ?? (text === "*" ? STAR : text === "?" ? () => true : text));
  }
  if (tokens.every((token) => typeof token === "string")) return tokens.join("");
  return (name) => (tokens[0] === "." || !name.startsWith(".")) && matches(tokens, [...name]);
}

function inSet(set: string, negated: boolean): (character: string) => boolean {
  const code = (character: string): number => character.codePointAt(0) as number;
  const ranges = [...set.matchAll(RANGE)].map(([one, low = one, high = one]) => [code(low), code(high)] as const);
  return (character) => negated !== ranges.some(([low, high]) => low <= code(character) && code(character) <= high);
}

/** Backs up only to the last star, so no pattern is slow. */
function matches(tokens: Token[], characters: string[]): boolean {
  let next = 0;
  let star: { next: number; at: number } | undefined;
  for (let at = 0; at < characters.length; ) {
    const token = tokens[next];
    const character = characters[at] as string;
    if (token === STAR) star = { next: ++next, at };
    else if (typeof token === "function" ? token(character) : token === character) [next, at] = [next + 1, at + 1];
    else if (star) [next, at] = [star.next, ++star.at];
    else return false;
  }
  return tokens.slice(next).every((token) => token === STAR);
}
