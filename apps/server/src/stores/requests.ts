import { type Closure, SaysoError } from "@sayso/protocol";
import type { HeldRequest, RequestState } from "@sayso/protocol/api";

export interface RequestRow {
  /** The log index of the hold, which is also the key of its call. */
  index: number;
  id: string;
  agentId: string;
  server: string;
  tool: string;
  callHash: string;
  /** Under language 2, what the call shares with every call that its approval covers. */
  identity: string | null;
  state: RequestState;
  reason: string;
  rules: string[];
  marks: HeldRequest["marks"];
  /** A new mandate or an edit can raise it. Nothing lowers it. */
  approvalsNeeded: number;
  editHash: string | null;
  /** The log index of the statement that made the edit, which is also the key of the edited call. */
  editIndex: number | null;
  createdAt: number;
  openUntil: number;
  /** `openUntil` while pending; the end of the approval once approved; the end of the cooling once denied. */
  expiresAt: number;
  closedAt: number | null;
  /** The log index of the decision, denial or closure that ended it. */
  closedIndex: number | null;
  closure: Closure | null;
  deniedBy: string | null;
  note: string | null;
  response: string | null;
  /** The run that asked last. */
  runId: string | null;
  /** The key of the agent's stated reason among the remarks. */
  saidIndex: number | null;
  /** The key of the verdict's `outside`, as JSON, among the remarks: it quotes the call, so it is erased with it. */
  outsideIndex: number | null;
}

/** The approvals that count towards a request. One that no longer counts is deleted here, and stays in the log. */
export interface VoteRow {
  requestIndex: number;
  personId: string;
  passkeyId: string;
  statementHash: string;
  time: number;
  usableForSeconds: number;
}

export type NewRequest = Omit<
  RequestRow,
  "editHash" | "editIndex" | "closedAt" | "closedIndex" | "closure" | "deniedBy" | "note" | "response"
>;

export interface RequestFilter {
  state: RequestState | undefined;
  agentIds: string[] | undefined;
  ids?: string[];
  runId?: string;
  before: number | undefined;
}

export function noSuchRequest(): SaysoError {
  return new SaysoError("not_found", "There is no such request.");
}

export interface RequestStore {
  get(id: string): RequestRow;
  newestFor(agentId: string, callHash: string, identity: string | undefined): RequestRow | undefined;
  /** Pending or approved, of one agent or of all. */
  open(agentId?: string): RequestRow[];
  /** The same, of those that a run has asked for. Oldest first. */
  openInRun(runId: string): RequestRow[];
  due(now: number, limit: number): RequestRow[];
  agentsWithOpen(): string[];
  countOpen(agentId: string): number;
  countPending(): number;
  list(filter: RequestFilter, limit: number): RequestRow[];
  insert(request: NewRequest): RequestRow;
  update(request: RequestRow, change: Partial<RequestRow>): RequestRow;
  votesFor(request: RequestRow): VoteRow[];
  insertVote(vote: VoteRow): void;
  /** One person's, or everyone's. */
  deleteVotes(request: RequestRow, personId?: string): void;
  openVotesBy(personId: string): { votes: VoteRow; requests: RequestRow }[];
  attemptedBy(agentId: string, nonce: string): RequestRow | undefined;
  saveAttempt(request: RequestRow, nonce: string): void;
  deleteAttempt(agentId: string, nonce: string): void;
  /** Looks at `count` attempts, from a position that starts at 0. Gives the next position, if there is one. */
  deleteAttemptsClosedBefore(time: number, from: number, count: number): number | undefined;
}
