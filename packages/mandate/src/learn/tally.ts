/** How a past call went. */
export interface Sighting {
  /** It was allowed, a person approved it, or it was asked and got no answer. */
  outcome: "ran" | "approved" | "unanswered";
  time?: number;
}

/** How often one kind of call was seen. */
export interface Tally {
  calls: number;
  questions: number;
  approvals: number;
  /** The shortest of them that could be shown whole, in words that hold no secret. */
  example: string;
}

export function tallyOf({ outcome }: Sighting, example: string): Tally {
  return { calls: 1, questions: outcome === "ran" ? 0 : 1, approvals: outcome === "approved" ? 1 : 0, example };
}

const awkwardness = (example: string): number => example.length + (example.endsWith("…") ? 1000 : 0);

export function sum(a: Tally, b: Tally): Tally {
  return {
    calls: a.calls + b.calls,
    questions: a.questions + b.questions,
    approvals: a.approvals + b.approvals,
    example: awkwardness(b.example) < awkwardness(a.example) ? b.example : a.example,
  };
}

/** The calls that ran, by a rule or by a person's yes. */
export const accepted = ({ calls, questions, approvals }: Tally): number => calls - questions + approvals;

/** Keeps a table that an agent fills from growing without end: when it is full, the rarer half goes. */
export function makeRoom<Key, Row>(rows: Map<Key, Row>, most: number, countOf: (row: Row) => number): void {
  if (rows.size < most) return;
  const rarestFirst = [...rows].sort(([, a], [, b]) => countOf(a) - countOf(b));
  for (const [key] of rarestFirst.slice(0, most / 2)) rows.delete(key);
}
