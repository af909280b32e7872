import { setTimeout as sleep } from "node:timers/promises";
import { canonicalJson, newNonce, parseEntry } from "@sayso/protocol";
import { ServiceProcess } from "@sayso/testkit";
import { parseReceipt } from "@sayso/verify/log";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { expectLogToVerify, isSoak } from "./audit-trail.ts";
import { call, mandateWith } from "./world.ts";

const KILLS = isSoak ? 200 : 5;

/** Asks again while the connection fails, as a client does. A refusal is a real failure. */
async function persist(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (error.status) throw error;
      await sleep(20);
    }
  }
}

test(`killed ${KILLS} times under load: nothing acknowledged is lost, no approval runs twice, and the log verifies`, {
  timeout: isSoak ? 3_600_000 : undefined,
}, async () => {
  const host = await ServiceProcess.launch();
  onTestFinished(() => host.stop());
  const owner = await host.enrolOwner();
  const agent = await owner.createAgent("Agent", mandateWith());
  const receipts = [];
  const approvals = [];
  const runs = [];
  let isRunning = true;

  async function keepCalling(tool, args) {
    while (isRunning) {
      const nonce = newNonce();
      let answer = { decision: "pending" };
      while (isRunning && answer.decision === "pending") {
        answer = await persist(() => agent.decide(call(tool, args), { nonce, waitSeconds: 0.5 }));
      }
      if (answer.receipt) receipts.push(parseReceipt(answer.receipt));
      if (answer.cause === "approval") runs.push(answer.request.id);
    }
  }

  async function keepApproving() {
    while (isRunning) {
      const [request] = await persist(() => owner.pending());
      // A kill may drop the draft, or the reply to a signature that was carried out.
      const signed = request && (await owner.approve(request.id).catch(() => undefined));
      if (signed) approvals.push({ ...signed, requestId: request.id });
    }
  }

  const load = Promise.all([
    ...[1, 2, 3, 4].map((n) => keepCalling("read", { n })),
    ...[1, 1, 1, 2, 2, 2].map((n) => keepCalling("write", { n })),
    keepApproving(),
  ]);
  try {
    for (const delay of fc.sample(fc.nat(100), KILLS)) {
      const runsBefore = runs.length;
      await Promise.race([load, expect.poll(() => runs.length).toBeGreaterThan(runsBefore)]);
      await sleep(delay);
      await host.restart("SIGKILL");
    }
  } finally {
    isRunning = false;
  }
  await load;

  const lines = (await expectLogToVerify(owner))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const stored = new Map(lines.map(({ index, entry }) => [index, entry && canonicalJson(entry)]));
  expect(receipts.filter(({ index, entry }) => stored.get(index) !== entry).map(({ index }) => index)).toEqual([]);
  expect(approvals.filter(({ index, requestId }) => !stored.get(index)?.includes(requestId))).toEqual([]);
  const claimed = [...stored.values()]
    .filter(Boolean)
    .map(parseEntry)
    .filter(({ cause }) => cause === "approval");
  expect(claimed.map(({ requestId }) => requestId).sort()).toEqual([...new Set(runs)].sort());
  expect(runs).toHaveLength(claimed.length);
});
