import { canonicalJson } from "@sayso/protocol";
import type { Argument } from "../suggest/argument-tests.ts";

const LONGEST_EXAMPLE = 120;
const NAMES_SECRET =
  /passw|secret|token|credential|auth|bearer|cookie|api.?key|^-(p|u|H)$|^-p\S|^--(key|user|header)\b/i;
/** A long run of letters and digits, or a password in a URL. */
const LOOKS_SECRET = /(?=[\w+-]{0,60}\d)(?=[\w+-]{0,60}[a-z])[\w+-]{20,}|:\/\/[^/\s]*@/i;

/** A signed mandate can never be erased, so no word that may be a secret gets into a rule or its example. */
export function mayBeSecret(word: string): boolean {
  return (NAMES_SECRET.test(word) && /^-|[=:]/.test(word)) || LOOKS_SECRET.test(word.slice(0, 1000));
}

export function exampleOf(words: string[]): string {
  const secret = words.findIndex(mayBeSecret);
  const text = words
    .slice(0, secret === -1 ? 40 : secret)
    .map((word) => word.slice(0, LONGEST_EXAMPLE))
    .join(" ");
  const shown = text
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_EXAMPLE)
    .replace(/\p{Surrogate}/gu, "");
  return secret === -1 && text.length <= LONGEST_EXAMPLE ? shown : `${shown}…`;
}

export function exampleOfTool(tool: string, values: Argument[]): string {
  return exampleOf([
    tool,
    ...values.flatMap(({ arg, exact, value }) => (exact ? [`${arg}=${canonicalJson(value)}`] : [])),
  ]);
}
