// What notifications about requests and runs say.
import { isoTime } from "@sayso/protocol";
import type { Announcement, NamedRun, News, RequestEvent } from "@sayso/protocol/api";
import { requestUrl } from "../../core/requests/lifecycle.ts";
import { isCallerWaiting } from "../../core/requests/waiters.ts";
import { isOver, runUrl } from "../../core/runs/lifecycle.ts";
import type { PendingRequest } from "../../stores/outbox.ts";
import type { RequestRow } from "../../stores/requests.ts";
import type { RunRow } from "../../stores/runs.ts";
import type { NotificationService } from "./service.ts";

const REQUESTS_LISTED = 100;

function namedRequest(service: NotificationService, request: PendingRequest): Announcement["requests"][number] {
  const { id, server, tool, expiresAt } = request;
  return { id, server, tool, url: requestUrl(service, id), expiresAt: isoTime(expiresAt) };
}

function namedRun(service: NotificationService, { id, repository, branch, jobUrl }: RunRow): NamedRun {
  return { id, url: runUrl(service, id), repository, branch, jobUrl };
}

/** Of some of an agent's pending requests. With a `run`, it says that this run ended while they waited. */
export function announcementOf(
  service: NotificationService,
  agentId: string,
  requests: PendingRequest[],
  run?: RunRow,
): News {
  const { stores, clock, publicUrl } = service;
  const listed = requests.slice(0, REQUESTS_LISTED).map((request) => namedRequest(service, request));
  const ofSeveral = run ? runUrl(service, run.id) : `${publicUrl}/?agentId=${agentId}`;
  const data = {
    agent: { id: agentId, name: stores.agents.get(agentId).name },
    url: (listed.length === 1 && listed[0]?.url) || ofSeveral,
    count: requests.length,
    waiting: stores.outbox.pendingRequestsOf(agentId, clock()).length,
    requests: listed,
  };
  const envelope = { v: 1, timestamp: isoTime(clock()) } as const;
  return run
    ? { ...envelope, type: "run.blocked", data: { ...data, run: namedRun(service, run) } }
    : { ...envelope, type: "request.opened", data };
}

/** Of the state that a request has just reached. A return to pending has none. */
export function requestEventOf(service: NotificationService, request: RequestRow): RequestEvent | undefined {
  const { stores, clock } = service;
  const { id, state, agentId, callHash, runId } = request;
  if (state === "pending") return undefined;
  const run = runId === null ? undefined : stores.runs.find(runId);
  return {
    v: 1,
    type: `request.${state}`,
    timestamp: isoTime(clock()),
    data: {
      agent: { id: agentId, name: stores.agents.get(agentId).name },
      url: requestUrl(service, id),
      request: { ...namedRequest(service, request), callHash },
      run: run ? namedRun(service, run) : null,
      callerWaiting: isCallerWaiting(service, id) && !(run && isOver(run)),
    },
  };
}
