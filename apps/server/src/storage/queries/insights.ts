import {
  type InsightStore,
  type PastCall,
  type PastQuestion,
  QUARTER_HOUR_MS,
  type QuarterTally,
} from "../../stores/insights.ts";
import type { Database } from "../database.ts";

/** Every query here reads one short stretch of the log, since nothing else runs while it does. */
const PAGE_ROWS = 100;
const TALLY_ROWS = 500;

const prepareQueries = ({ $client: sqlite }: Database) => ({
  firstSince: sqlite
    .prepare<[number], number>("SELECT idx FROM decisions WHERE time >= ? ORDER BY time LIMIT 1")
    .pluck(),
  newest: sqlite.prepare<[], number | null>("SELECT max(idx) FROM decisions").pluck(),
  calls: sqlite.prepare<[string, number, number], PastCall & { isFirst: 0 | 1 }>(`
    SELECT d.idx AS "index", d.time, d.verdict, d.server, d.tool,
      d.verdict = 'hold' OR (d.cause = 'mandate' AND d.request_id IS NULL) AS isFirst,
      r.denied_by IS NOT NULL OR r.edit_hash IS NOT NULL AS refused,
      r.idx IS NOT NULL AND r.approvals_needed <= (SELECT count(*) FROM votes WHERE request_idx = r.idx) AS approved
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
});

export function insightStore(db: Database): InsightStore {
  const queries = prepareQueries(db);
  return {
    stretchSince(time) {
      const last = queries.newest.get() ?? -1;
      return { first: queries.firstSince.get(time) ?? last + 1, last };
    },

    *pastCalls(agentId, { first, last }) {
      for (let from = first; from <= last; ) {
        const page = queries.calls.all(agentId, from, last);
        // A row that does not count still yields, so that a long run of them is sliced too.
        for (const row of page) yield row.isFirst ? row : undefined;
        from = (page.at(-1)?.index ?? last) + 1;
      }
    },

    *pastQuestions({ first, last }) {
      for (let to = last; to >= first; ) {
        const page = queries.questions.all(first, to);
        yield* page;
        to = (page.at(-1)?.index ?? first) - 1;
      }
    },

    tallyFrom({ first, last }) {
      const to = Math.min(first + TALLY_ROWS - 1, last);
      return { tallies: queries.tally.all(first, to), next: to + 1 };
    },
  };
}
