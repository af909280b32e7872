import { SaysoError } from "./errors/error.ts";

const MIB = 1024 * 1024;

export const LIMITS = {
  /** A call's canonical text. */
  callBytes: 8 * MIB,
  /** A message that carries one call, with room for its envelope. */
  messageBytes: 8 * MIB + 64 * 1024,
  /** What a coding agent gives a hook: a call of the largest size however it is escaped, or a call and its result. */
  hookEventBytes: 64 * MIB,
  /** Nesting of a call's arguments, the arguments object included. */
  callDepth: 128,
  /** Nesting of a message that carries calls. */
  messageDepth: 136,
  /** A server or tool name. */
  nameLength: 256,
  mandateBytes: MIB,
  rulesPerMandate: 1000,
  openRequestsPerAgent: 1000,
  /** One agent's calls that the service has not yet answered, and their size together. */
  callsInFlight: 5000,
  bytesInFlight: 64 * MIB,
  /** The size of all agents' unanswered calls together, and apart from that, of all unfinished uploads. */
  totalBytesInFlight: 192 * MIB,
  /** Later calls of a frozen agent are refused without a receipt. */
  frozenCallsLogged: 1000,
  agentsPerStatement: 1000,
  labelsPerAgent: 20,
  /** Those that one service token has made, and that nobody has signed for or revoked. */
  unsignedAgentsPerToken: 1000,
  openProposals: 100,
  longestTokenDays: 366,
  requestsPerApproval: 100,
  outcomesPerReport: 1000,
  noteLength: 2000,
  /** The text of a run's task. */
  taskLength: 8000,
  responseLength: 32_000,
  pollSeconds: 25,
  approvalSeconds: 3600,
  longestApprovalSeconds: 7 * 24 * 3600,
} as const;

export function callTooLarge(): SaysoError {
  return new SaysoError("too_large", `The call is larger than the limit of ${LIMITS.callBytes / 2 ** 20} MiB.`);
}
