import { type Grant, isoTime, type JsonObject, parseJson } from "@sayso/protocol";
import type { Activity, ActivityFilter, Page } from "@sayso/protocol/api";
import { visibleAgentIds } from "../../core/access/rights.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../../http/paging.ts";
import type { DecisionRow } from "../../stores/decisions.ts";
import type { AuditService } from "./service.ts";
import { slices } from "./slices.ts";

const LARGEST_PREVIEWED_CALL = 64 * 1024;
const PREVIEW_LENGTH = 160;
const TELLING_ARGUMENTS = ["command", "file_path", "path", "url", "query"];

/** Up to `limit` matches before the log index `before`, newest first. */
export async function searchDecisions(
  { stores, log }: AuditService,
  grant: Grant,
  filter: ActivityFilter,
  { before = Infinity, limit, hasLeft }: { before?: number; limit: number; hasLeft(): boolean },
): Promise<DecisionRow[]> {
  const visible = { ...filter, agentIds: visibleAgentIds(grant) };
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

export function activityView({ stores }: AuditService, row: DecisionRow): Activity {
  const { index, server, tool, callHash, verdict, cause, reason, outcome } = row;
  const text = stores.audit.callTextUpTo(index, LARGEST_PREVIEWED_CALL);
  const request = row.requestId === null ? null : stores.requests.get(row.requestId);
  const voters = request ? stores.requests.votesFor(request).map(({ personId }) => personId) : [];
  return {
    ...{ index, server, tool, callHash, verdict, cause, reason, outcome },
    time: isoTime(row.time),
    agent: { id: row.agentId, name: stores.agents.get(row.agentId).name },
    preview: text ? previewOf(argumentsIn(text)) : null,
    erased: text === undefined,
    request: request && {
      id: request.id,
      state: request.state,
      note: request.note,
      answered: request.response !== null,
    },
    people: (request?.deniedBy ? [request.deniedBy] : voters).map((id) => stores.people.named(id)),
  };
}

export function argumentsIn(callText: string): JsonObject {
  return (parseJson(callText) as { arguments: JsonObject }).arguments;
}

function previewOf(values: JsonObject): string | null {
  const telling = TELLING_ARGUMENTS.map((name) => values[name]).find((value) => typeof value === "string");
  const plain = Object.entries(values).filter(([, value]) => ["string", "number", "boolean"].includes(typeof value));
  const text = telling ?? plain.map(([name, value]) => `${name}: ${value}`).join(", ");
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text || null;
}
