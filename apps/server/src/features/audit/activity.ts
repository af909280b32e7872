import { targetOf, toolOf } from "@sayso/mandate/tools";
import { type Call, type Grant, isJsonNumber, isoTime, type JsonObject, parseJson } from "@sayso/protocol";
import type { Activity, ActivityFilter, Named, Page } from "@sayso/protocol/api";
import { visibleAgentIds } from "../../core/access/rights.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../../http/paging.ts";
import type { DecisionFilter } from "../../stores/audit.ts";
import type { DecisionRow } from "../../stores/decisions.ts";
import type { AuditService } from "./service.ts";
import { slices } from "./slices.ts";

const DAY_MS = 24 * 3600 * 1000;
const LARGEST_PREVIEWED_CALL = 64 * 1024;
const PREVIEW_LENGTH = 160;
const TELLING_ARGUMENTS = ["command", "file_path", "path", "url", "query"];

function searchFor({ stores }: AuditService, text: string): DecisionFilter["search"] {
  const idsNamedSo = (named: Named[]): string[] =>
    named.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase())).map(({ id }) => id);
  return { text, agentIds: idsNamedSo(stores.agents.list()), personIds: idsNamedSo(stores.people.everyone()) };
}

function storeFilter(service: AuditService, grant: Grant, { from, to, q, ...rest }: ActivityFilter): DecisionFilter {
  // A long preview ends in an ellipsis, which is copied along with it.
  const text = q?.trim().replace(/(?<=.)…$/, "");
  return {
    ...rest,
    agentIds: visibleAgentIds(grant),
    from: from ? Date.parse(from) : undefined,
    to: to ? Date.parse(to) + (to.includes("T") ? 0 : DAY_MS) : undefined,
    search: text ? searchFor(service, text) : undefined,
  };
}

/** Up to `limit` matches before the log index `before`, newest first. */
export async function searchDecisions(
  service: AuditService,
  grant: Grant,
  filter: ActivityFilter,
  { before = Infinity, limit, hasLeft }: { before?: number; limit: number; hasLeft(): boolean },
): Promise<DecisionRow[]> {
  const { stores, log } = service;
  const visible = storeFilter(service, grant, filter);
  const rows: DecisionRow[] = [];
  for await (const range of slices(Math.max(Math.min(before, log.head.size) - 1, 0), 0)) {
    rows.push(...stores.audit.findDecisions(visible, range, limit - rows.length));
    if (rows.length === limit || hasLeft()) break;
  }
  return rows;
}

export async function listActivity(
  service: AuditService,
  grant: Grant,
  { cursor, limit = DEFAULT_PAGE_SIZE, ...filter }: ActivityFilter & { cursor?: number; limit?: number },
  hasLeft: () => boolean,
): Promise<Page<Activity>> {
  const rows = await searchDecisions(service, grant, filter, { before: cursor, limit: limit + 1, hasLeft });
  return toPage(
    rows,
    limit,
    ({ index }) => index,
    (row) => activityView(service, row),
  );
}

/** Where the call that a row is about is kept: the edited one where that ran, and otherwise the agent's own. */
export function shownCallIndex({ stores }: AuditService, { index, cause, requestId }: DecisionRow): number {
  return (cause === "approval" && requestId !== null ? stores.requests.get(requestId).editIndex : null) ?? index;
}

export function activityView(service: AuditService, row: DecisionRow): Activity {
  const { stores } = service;
  const { index, server, tool, callHash, verdict, cause, reason, outcome } = row;
  const text = stores.audit.callTextUpTo(shownCallIndex(service, row), LARGEST_PREVIEWED_CALL);
  const request = row.requestId === null ? null : stores.requests.get(row.requestId);
  const votes = request ? stores.requests.votesFor(request) : [];
  const voters = votes.map(({ personId }) => personId);
  return {
    ...{ index, server, tool, callHash, verdict, cause, reason, outcome },
    time: isoTime(row.time),
    agent: { id: row.agentId, name: stores.agents.get(row.agentId).name },
    runId: stores.runs.withCall(index)[0]?.id ?? null,
    preview: text ? previewOf(parseJson(text) as unknown as Call) : null,
    edited: Boolean(request?.editHash && !request.deniedBy),
    erased: text === undefined,
    request: request && {
      id: request.id,
      state: request.state,
      note: request.note,
      answered: request.response !== null,
      approvals: votes.map(({ statementHash }) => statementHash),
    },
    people: (request?.deniedBy ? [request.deniedBy] : voters).map((id) => stores.people.named(id)),
  };
}

export function argumentsIn(callText: string): JsonObject {
  return (parseJson(callText) as { arguments: JsonObject }).arguments;
}

function previewOf(call: Call): string | null {
  const values = call.arguments;
  const telling =
    targetOf(toolOf(call), values) ??
    TELLING_ARGUMENTS.map((name) => values[name]).find((value) => typeof value === "string");
  const plain = Object.entries(values).filter(
    ([, value]) => ["string", "boolean"].includes(typeof value) || isJsonNumber(value),
  );
  const text = telling ?? plain.map(([name, value]) => `${name}: ${value}`).join(", ");
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text || null;
}
