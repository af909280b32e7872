import { LANGUAGES } from "@sayso/mandate";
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
import { api, insist } from "../api/index.ts";
import { progress, type Trial, type TrialResult } from "./progress.ts";

let tries = 0;

/** Each differs from the last, since a denial would answer the same call for a while. */
function trialCall(): Call {
  const message = `Hello from your agent. May I?${++tries > 1 ? ` (Try ${tries})` : ""}`;
  return { server: "trial", tool: "say_hello", arguments: { message } };
}

/** Acts as the agent, with its key: makes a harmless call, waits for the decision, and verifies the receipt. */
async function runTrial(key: string, onHold: (requestId: string) => void): Promise<TrialResult> {
  const { agentId, fingerprint } = parseAgentKey(key);
  const call = trialCall();
  const nonce = randomToken();
  // Without the languages, the agent would be listed as having an old client.
  const headers = { authorization: `Bearer ${key}`, "sayso-languages": LANGUAGES.join() };
  // The nonce makes each of these safe to repeat.
  const post = <Answer>(path: string, body: object): Promise<Answer> =>
    insist("POST", path, { body, headers, seconds: LIMITS.pollSeconds + 10 });

  let answer = await post<DecisionAnswer>("/v1/decisions", { call, nonce, waitSeconds: 0 });
  const wasHeld = answer.decision === "pending";
  while (answer.decision === "pending" && answer.request) {
    onHold(answer.request.id);
    answer = await post("/v1/decisions", { call, nonce, waitSeconds: LIMITS.pollSeconds });
  }

  const { root } = await api.get<Trust>("/v1/trust");
  if (!root || fingerprintOf(root) !== fingerprint)
    throw new Error("The service's log key does not match the agent's key.");
  const { entry, index } = await verifyReceipt(answer.receipt ?? "", parseLogKey(root.logKey));
  const edited = answer.editedCall && readCall(answer.editedCall);
  const isOurs =
    entry.type === "decision" &&
    entry.agentId === agentId &&
    entry.nonce === nonce &&
    entry.callHash === hashCall(call).hash;
  if (!isOurs || (entry.verdict === "allow" && entry.editedCallHash !== (edited && hashCall(edited).hash)))
    throw new Error("The receipt is for some other call.");
  if (entry.verdict !== "allow") return { answer, index, wasHeld, ran: null };
  await post("/v1/outcomes", { outcomes: [{ nonce, outcome: "ok" }] });
  return { answer, index, wasHeld, ran: edited ?? call };
}

/** The trial goes on while other screens are shown, and reports to `progress`. */
export function startTrial(key: string): void {
  function report(trial: Trial): void {
    const now = progress.get();
    if (now?.key === key) progress.set({ ...now, trial });
  }
  report({ state: "asking" });
  runTrial(key, (requestId) => report({ state: "held", requestId })).then(
    (result) => report({ state: "ended", result }),
    (error) => report({ state: "failed", error }),
  );
}
