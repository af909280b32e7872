import { visibleText } from "@sayso/protocol";
import { loadRe2 } from "#parsers";
import type { Budget } from "../evaluate/budget.ts";
import { type Truth, UNKNOWN } from "../evaluate/truth.ts";

type RE2JS = ReturnType<ReturnType<typeof loadRe2>["RE2JS"]["compile"]>;

const LARGEST_PROGRAM = 10_000;

function compile(pattern: string, acrossLines = false): RE2JS {
  const engine = loadRe2().RE2JS;
  return engine.compile(pattern, acrossLines ? engine.DOTALL : 0);
}

export function patternFault(pattern: string): string | undefined {
  try {
    return compile(pattern).programSize() > LARGEST_PROGRAM ? "repeats too much: use smaller counts" : undefined;
  } catch (error) {
    return `is not an RE2 pattern (${visibleText((error as Error).message.slice(0, 120))})`;
  }
}

export function patternTest(pattern: string, allowing: boolean): (text: string, budget: Budget) => Truth {
  let program: RE2JS | null | undefined;
  let acrossLines: RE2JS | undefined;
  return (text, budget) => {
    if (program === undefined) program = patternFault(pattern) ? null : compile(pattern);
    if (program === null) return UNKNOWN;
    if (!budget.spend((text.length + 16) * program.programSize())) return UNKNOWN;
    if (program.matches(text)) return true;
    if (allowing || !text.includes("\n")) return false;
    // A line break must not be enough to slip past `.*DROP.*`.
    acrossLines ??= compile(pattern, true);
    return acrossLines.matches(text) && UNKNOWN;
  };
}
