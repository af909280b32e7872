import type { VerdictCounts } from "@sayso/protocol/api";
import type { Database } from "../storage/database.ts";
import { prepared } from "../storage/prepared.ts";

/** Every query here reads one short stretch of the log, since nothing else runs while it does. */
const PAGE_ROWS = 100;
const TALLY_ROWS = 500;

export const QUARTER_HOUR_MS = 15 * 60_000;

/** A call as the mandate first met it. The decision that follows a hold is not another call. */
export interface PastCall {
  index: number;
  time: number;
  verdict: "allow" | "deny" | "hold";
  /** A person denied it, answered in its place, or changed its arguments. */
  refused: 0 | 1;
  pending: 0 | 1;
}

export interface PastQuestion {
  index: number;
  agentId: string;
  server: string;
  tool: string;
  /** A JSON list of rule ids. */
  rules: string;
  answer: "approved" | "edited" | "denied" | "missed" | "none";
  /** Milliseconds until a person first answered. */
  waited: number | null;
}

export interface QuarterTally extends VerdictCounts {
  agentId: string;
  quarter: number;
}

const queries = prepared(({ $client: sqlite }) => ({
  firstSince: sqlite
    .prepare<[number], number>("SELECT idx FROM decisions WHERE time >= ? ORDER BY time LIMIT 1")
    .pluck(),
  newest: sqlite.prepare<[], number | null>("SELECT max(idx) FROM decisions").pluck(),
  calls: sqlite.prepare<[string, number, number], PastCall & { isFirst: 0 | 1 }>(`
    SELECT d.idx AS "index", d.time, d.verdict,
      d.verdict = 'hold' OR (d.cause = 'mandate' AND d.request_id IS NULL) AS isFirst,
      r.denied_by IS NOT NULL OR r.edit_hash IS NOT NULL AS refused, r.state IS 'pending' AS pending
    FROM decisions d INDEXED BY decisions_by_agent LEFT JOIN requests r ON r.idx = d.idx
    WHERE d.agent_id = ? AND d.idx BETWEEN ? AND ? ORDER BY d.idx LIMIT ${PAGE_ROWS}`),
  questions: sqlite.prepare<[number, number], PastQuestion>(`
    SELECT idx AS "index", agent_id AS agentId, server, tool, rules,
      CASE WHEN denied_by IS NOT NULL THEN 'denied' WHEN voted_at IS NULL THEN iif(closure = 'expired', 'missed', 'none')
        WHEN edit_hash IS NOT NULL THEN 'edited' ELSE 'approved' END AS answer,
      coalesce(voted_at, iif(denied_by IS NULL, NULL, closed_at)) - created_at AS waited
    FROM (SELECT *, (SELECT iif(count(*) >= approvals_needed, max(time), NULL) FROM votes WHERE request_idx = idx) AS voted_at
      FROM requests WHERE idx BETWEEN ? AND ? ORDER BY idx DESC LIMIT ${PAGE_ROWS})`),
  tally: sqlite.prepare<[number, number], QuarterTally>(`
    SELECT agent_id AS agentId, time / ${QUARTER_HOUR_MS} AS quarter,
      total(verdict = 'allow') AS allowed, total(verdict = 'hold') AS held, total(verdict = 'deny') AS denied
    FROM decisions NOT INDEXED
    WHERE idx BETWEEN ? AND ? AND (verdict = 'hold' OR (cause IN ('mandate', 'frozen') AND request_id IS NULL))
    GROUP BY 1, 2`),
}));

/** The log indexes from a moment until now. `last` is below `first` where nothing was decided. */
export interface Stretch {
  first: number;
  last: number;
}

export function stretchSince(db: Database, time: number): Stretch {
  const last = queries(db).newest.get() ?? -1;
  return { first: queries(db).firstSince.get(time) ?? last + 1, last };
}

/** Oldest first, a page at a time. */
export function* pastCalls(db: Database, agentId: string, { first, last }: Stretch): Generator<PastCall | undefined> {
  for (let from = first; from <= last; ) {
    const page = queries(db).calls.all(agentId, from, last);
    // A row that does not count still yields, so that a long run of them is sliced too.
    for (const row of page) yield row.isFirst ? row : undefined;
    from = (page.at(-1)?.index ?? last) + 1;
  }
}

/** Of all agents, newest first, a page at a time. */
export function* pastQuestions(db: Database, { first, last }: Stretch): Generator<PastQuestion> {
  for (let to = last; to >= first; ) {
    const page = queries(db).questions.all(first, to);
    yield* page;
    to = (page.at(-1)?.index ?? first) - 1;
  }
}

/** Counts the next few decisions of a stretch, and says where it stopped. */
export function tallyFrom(db: Database, { first, last }: Stretch): { tallies: QuarterTally[]; next: number } {
  const to = Math.min(first + TALLY_ROWS - 1, last);
  return { tallies: queries(db).tally.all(first, to), next: to + 1 };
}
