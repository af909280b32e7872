// Matching a call to a mandate's rules usually takes microseconds, but an agent can write a call that takes a second.
// So it is tried here only for a moment, and otherwise done on another thread. The result is the same either way.
import { type Matching, matchRules } from "@sayso/mandate";
import { type Call, parseJson } from "@sayso/protocol";
import { compiledMandate } from "../compiled-mandates.ts";
import { LONGEST_INLINE_TEXT, type Task } from "../scheduling/threads.ts";

const LONGEST_TRY_MS = 25;
/** About as much as can be done in that time, in the evaluator's own steps. */
const MOST_WORK_TRIED = 2 ** 21;

export interface MatchInput {
  /** The mandate's and the call's canonical texts. */
  mandate: string;
  call: string;
  revoked: boolean;
  now: number;
  run: string | undefined;
}

function match({ mandate, call, revoked, now, run }: MatchInput, onWork?: (work: number) => void): Matching {
  return matchRules(compiledMandate(mandate), parseJson(call) as unknown as Call, { now, revoked, run, onWork });
}

export const MATCH_RULES: Task<MatchInput, Matching> = { name: "match rules", run: match };

/** `undefined` if it takes too long. */
export function matchQuickly(input: MatchInput): Matching | undefined {
  if (input.call.length > LONGEST_INLINE_TEXT) return undefined;
  const deadline = performance.now() + LONGEST_TRY_MS;
  let workLeft = MOST_WORK_TRIED;
  let gaveUp = false;
  const matching = match(input, (work) => {
    workLeft -= work;
    gaveUp ||= workLeft < 0 || performance.now() > deadline;
    if (gaveUp) throw new Error("Matching takes too long for this thread.");
  });
  return gaveUp ? undefined : matching;
}
