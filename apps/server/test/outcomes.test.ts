import { LIMITS, newNonce } from "@sayso/protocol";
import { expect, test } from "vitest";
import { callerWith } from "../src/core/access/agent-keys.ts";
import { recordOutcomes } from "../src/core/decisions/outcomes.ts";
import { call, refusal, world } from "./world.ts";

test("reports that arrive faster than they are stored count towards the agent's limit", async () => {
  const { host, agent } = await world();
  const caller = callerWith(`Bearer ${agent.key}`, [1, 2]);
  const report = { outcomes: [{ nonce: newNonce(), outcome: "ok" }] };
  const reports = Array.from({ length: LIMITS.callsInFlight }, () => recordOutcomes(host.service, caller, report));
  await expect(recordOutcomes(host.service, caller, report)).rejects.toEqual(refusal("rate_limited"));
  await Promise.all(reports);
  expect((await agent.decide(call("read"))).decision).toBe("allow");
});
