import {
  type Call,
  type DecisionAnswer,
  fingerprintOf,
  hashCall,
  LIMITS,
  parseAgentKey,
  randomToken,
  readCall,
  type Trust,
} from "@sayso/protocol";
import { parseLogKey, verifyReceipt } from "@sayso/verify/log";
import { api, send } from "../api/index.ts";

const TRIAL: Call = { server: "trial", tool: "say_hello", arguments: { message: "Hello from your agent. May I?" } };

export interface TrialResult {
  answer: DecisionAnswer;
  /** The log index of the decision, whose receipt has been verified. */
  index: number;
  /** What ran, if anything did. */
  ran: Call | null;
}

/** Acts as the agent, with its key: makes a harmless call, waits for the decision, and verifies the receipt. */
export async function runTrial(
  key: string,
  onHold: (requestId: string) => void,
  signal: AbortSignal,
): Promise<TrialResult> {
  const { agentId, fingerprint } = parseAgentKey(key);
  const nonce = randomToken();
  const post = <Answer>(path: string, body: object): Promise<Answer> =>
    send("POST", path, { body, signal, headers: { authorization: `Bearer ${key}` } });

  let answer = await post<DecisionAnswer>("/v1/decisions", { call: TRIAL, nonce, waitSeconds: 0 });
  while (answer.decision === "pending" && answer.request) {
    onHold(answer.request.id);
    answer = await post("/v1/decisions", { call: TRIAL, nonce, waitSeconds: LIMITS.pollSeconds });
  }

  const { root } = await api.get<Trust>("/v1/trust", signal);
  if (!root || fingerprintOf(root) !== fingerprint)
    throw new Error("The service's log key does not match the agent's key.");
  const { entry, index } = await verifyReceipt(answer.receipt ?? "", parseLogKey(root.logKey));
  const edited = answer.editedCall && readCall(answer.editedCall);
  const isOurs =
    entry.type === "decision" &&
    entry.agentId === agentId &&
    entry.nonce === nonce &&
    entry.callHash === hashCall(TRIAL).hash;
  if (!isOurs || (entry.verdict === "allow" && entry.editedCallHash !== (edited && hashCall(edited).hash)))
    throw new Error("The receipt is for some other call.");
  if (entry.verdict !== "allow") return { answer, index, ran: null };
  await post("/v1/outcomes", { outcomes: [{ nonce, outcome: "ok" }] });
  return { answer, index, ran: edited ?? TRIAL };
}
