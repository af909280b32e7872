import { and, between, desc, eq, gt, inArray, lt, ne, or, type SQL, sql } from "drizzle-orm";
import type { AuditStore, DecisionFilter, ExportRow } from "../../stores/audit.ts";
import type { Database } from "../database.ts";
import { decisions } from "../tables/decisions.ts";
import { calls, entries, statements } from "../tables/log.ts";
import { requests, votes } from "../tables/requests.ts";
import { NOT_ERASED, ofRareType } from "./log.ts";
import { isInRun } from "./runs.ts";

const prepareQueries = (db: Database) => ({
  exportRows: db.$client.prepare<[number, number], ExportRow>(
    `SELECT e.idx AS "index", e.body, substr(e.subtrees, 1, 32) AS leaf, d.call_hash AS callHash, calls.text AS call,
            r.edit_hash AS editHash, (SELECT text FROM calls WHERE idx = r.edit_idx AND ${NOT_ERASED}) AS editedCall
     FROM entries e
     LEFT JOIN decisions d ON d.idx = e.idx
     LEFT JOIN calls ON calls.idx = d.idx AND ${NOT_ERASED}
     LEFT JOIN requests r ON d.cause = 'approval' AND r.id = d.request_id
     WHERE e.idx >= ? AND e.idx < ? ORDER BY e.idx`,
  ),
  callStart: db.$client.prepare<[number, number], { text: string | null }>(
    `SELECT CASE WHEN octet_length(text) <= ? THEN text END AS text FROM calls WHERE idx = ? AND ${NOT_ERASED}`,
  ),
});

/** What a call's JSON has and a row of Activity does not show, or shows differently. */
const UNSHOWN = ["\\n", "\\t", "\\", '"', " "];

function has(haystack: SQL, part: string): SQL {
  return sql`${haystack} LIKE ${`%${part.replace(/[\\%_]/g, "\\$&")}%`} ESCAPE '\\'`;
}

/** The text as it is, or as a row shows it: `version: 1.0` finds `"version":"1.0"`. */
function callHas(text: string): SQL {
  const stored = sql`calls.text`;
  const escaped = JSON.stringify(text).slice(1, -1);
  const [longest, ...others] = (text.match(/[^\s"\\:,]+/g) ?? []).sort((a, b) => b.length - a.length);
  if (longest === undefined || others.length === 0) return has(stored, escaped);
  const bareCall = UNSHOWN.reduce((bare, sign) => sql`replace(${bare}, ${sign}, '')`, stored);
  const bareText = UNSHOWN.reduce((bare, sign) => bare.replaceAll(sign, ""), escaped);
  // The first test spares most calls the copying in the last.
  return sql`(${has(stored, longest)} AND (${has(stored, escaped)} OR ${has(bareCall, bareText)}))`;
}

function matching({ text, agentIds, personIds }: NonNullable<DecisionFilter["search"]>): SQL | undefined {
  const editIndex = sql`(SELECT edit_idx FROM ${requests} WHERE requests.id = decisions.request_id)`;
  const inCallAt = (index: SQL): SQL =>
    sql`EXISTS (SELECT 1 FROM ${calls} WHERE calls.idx = ${index} AND ${callHas(text)})`;
  return or(
    sql`${text} IN (${decisions.callHash}, ${decisions.nonce}, ${decisions.requestId})`,
    has(sql`${decisions.server} || '/' || ${decisions.tool}`, text.replace(" · ", "/")),
    inArray(sql`+${decisions.agentId}`, agentIds),
    inCallAt(sql`decisions.idx`),
    sql`decisions.request_id IS NOT NULL AND ${inCallAt(editIndex)}`,
    ...personIds.map(answeredBy),
  );
}

function answeredBy(personId: string): SQL {
  return sql`decisions.request_id IS NOT NULL AND EXISTS (
    SELECT 1 FROM ${requests} WHERE requests.id = decisions.request_id AND (requests.denied_by = ${personId} OR EXISTS (
      SELECT 1 FROM ${votes} WHERE votes.request_idx = requests.idx AND votes.person_id = ${personId})))`;
}

/** The first entry of this type after `index` that meets the condition. */
function firstEntryAfter(db: Database, index: number, type: SQL, condition: SQL): number | undefined {
  const where = and(gt(entries.index, index), type, condition);
  return db.select({ index: entries.index }).from(entries).where(where).orderBy(entries.index).limit(1).get()?.index;
}

function member(path: string): SQL {
  return sql`json_extract(${entries.body}, ${`$.${path}`})`;
}

/** Leaves out the erasure that follows each call of a frozen agent, which is nobody's change. */
const isChosenErasure = sql`(${member("by")} IS NOT NULL OR ${member("scope.callHash")} IS NULL)`;

export function auditStore(db: Database): AuditStore {
  const queries = prepareQueries(db);
  return {
    exportRows(from, end) {
      return queries.exportRows.iterate(from, end);
    },

    callTextUpTo(index, bytes) {
      return queries.callStart.get(bytes, index)?.text;
    },

    findDecisions({ agentId, agentIds, runId, tool, verdict, personId, from, to, search }, [low, high], limit) {
      // A unary plus keeps SQLite off the indexes that would give rows out of log order.
      const conditions = [
        agentIds && inArray(sql`+${decisions.agentId}`, agentIds),
        agentId && eq(decisions.agentId, agentId),
        runId && isInRun(decisions.index, runId),
        tool && eq(decisions.tool, tool),
        verdict && eq(decisions.verdict, verdict),
        verdict && verdict !== "allow" && sql`${decisions.verdict} <> 'allow'`,
        from !== undefined && sql`+${decisions.time} >= ${from}`,
        to !== undefined && sql`+${decisions.time} < ${to}`,
        personId && answeredBy(personId),
        search && matching(search),
      ];
      const where = and(between(decisions.index, low, high), ...conditions.map((condition) => condition || undefined));
      return db.select().from(decisions).where(where).orderBy(desc(decisions.index)).limit(limit).all();
    },

    erasureIndexOf(index, callHash) {
      const covers = sql`(${member("scope.callHash")} = ${callHash} OR ${member("scope.beforeIndex")} > ${index})`;
      return firstEntryAfter(db, index, ofRareType("erasure"), covers);
    },

    creationIndexOf(agentId, after) {
      return firstEntryAfter(db, after, ofRareType("agent_created"), sql`${member("agentId")} = ${agentId}`);
    },

    outcomeIndexOf(decision, [low, high]) {
      const isOutcome = sql`${entries.type} = 'outcome' AND ${entries.index} <= ${high}`;
      return firstEntryAfter(db, low - 1, isOutcome, sql`${member("decision")} = ${decision}`);
    },

    findChanges(types, before, limit) {
      const signed = db
        .select({ index: statements.index, personId: statements.personId })
        .from(statements)
        .where(and(ne(statements.type, "approval"), lt(statements.index, before)))
        .orderBy(desc(statements.index))
        .limit(limit)
        .all();
      const unsigned = types.flatMap((type) =>
        db
          .select({ index: entries.index })
          .from(entries)
          .where(and(ofRareType(type), lt(entries.index, before), type === "erasure" ? isChosenErasure : undefined))
          .orderBy(desc(entries.index))
          .limit(limit)
          .all(),
      );
      return [...signed, ...unsigned].sort((a, b) => b.index - a.index).slice(0, limit);
    },
  };
}
