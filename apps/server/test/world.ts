import { parseEntry } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { parseLogKey, verifyReceipt } from "@sayso/verify/log";
import { expect, onTestFinished } from "vitest";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const RULES = [
  { id: "read", effect: "allow", tool: "read" },
  { id: "drop", effect: "deny", tool: "drop" },
  { id: "deploy", effect: "hold", tool: "deploy", approvals: 2 },
];
export const mandateWith = (...rules) => ({ name: "Test", rules: [...RULES, ...rules] });

export const call = (tool, args = {}) => ({ server: "files", tool, arguments: args });
export const refusal = (code) => expect.objectContaining({ code });
export const admin = { role: "admin", agentIds: [] };
export const approverOf = (...agents) => ({ role: "approver", agentIds: agents.map(({ id }) => id) });

/** A service that stops when the test ends. */
export async function emptyWorld(env = {}) {
  const host = await startService(env);
  onTestFinished(() => host.stop());
  return host;
}

/** With an owner, and an agent whose mandate allows `read`, denies `drop`, needs two people for `deploy` and holds the rest. */
export async function world(...rules) {
  const host = await emptyWorld();
  const owner = await host.enrolOwner();
  const agent = await owner.createAgent("Agent", mandateWith(...rules));
  return { host, owner, agent };
}

export async function entryOf(host, answer) {
  return (await verifyReceipt(answer.receipt, parseLogKey(host.service.log.key.text))).entry;
}

export function entriesOf({ service: { log } }) {
  return Array.from({ length: log.head.size }, (_, index) => parseEntry(log.entry(index)));
}

/** Starts a long poll, and resolves once the service has it waiting. */
export async function waiting(owner, agent, held, query = {}, signal = undefined) {
  const id = await agent.hold(held);
  const answer = agent.decide(held, { waitSeconds: 25, ...query }, signal);
  answer.catch(() => {});
  await expect.poll(async () => (await owner.request(id)).callerWaiting).toBe(true);
  return { id, answer };
}
