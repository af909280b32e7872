import { LIMITS, newNonce } from "@sayso/protocol";
import { ServiceProcess, TestStream } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { isSoak } from "./audit-trail.ts";
import { call, mandateWith, refusal } from "./world.ts";

/** A process that dies if its heap passes the cap. The test's own timeout caps the time. */
async function cappedWorld() {
  const host = await ServiceProcess.launch({ NODE_OPTIONS: "--max-old-space-size=512" });
  onTestFinished(() => host.stop());
  const owner = await host.enrolOwner();
  return { owner, agent: await owner.createAgent("Agent", mandateWith()) };
}

const filled = (piece) => `[${piece.repeat((LIMITS.callBytes - 1000) / piece.length)}0]`;
const asking = (tool, value, waitSeconds = 0) =>
  `{"nonce":"${newNonce()}","waitSeconds":${waitSeconds},"call":{"server":"files","tool":"${tool}","arguments":{"value":${value}}}}`;

test("under a cap on memory, the largest calls of every shape are decided, and larger ones refused", async () => {
  const { agent } = await cappedWorld();
  const deep = `${"[".repeat(LIMITS.callDepth - 2)}${"]".repeat(LIMITS.callDepth - 2)},`;
  for (const piece of isSoak ? ['"\\n",', "9007199254740993,", '{"b":0,"a":0},', "1,", deep] : ["9007199254740993,"]) {
    expect((await agent.send("POST", "/v1/decisions", asking("read", filled(piece)))).body.decision).toBe("allow");
  }
  const stream = await TestStream.open(agent);
  const closed = new Promise((resolve) => stream.socket.on("close", resolve));
  stream.socket.send("x".repeat(LIMITS.messageBytes + 1));
  expect(await closed).toBe(1009);
  expect((await agent.decide(call("read"))).decision).toBe("allow");
});

test("under a cap on memory, as many of the costliest calls as may wait do wait, and are woken", async () => {
  const { owner, agent } = await cappedWorld();
  const waits = [];
  for (let n = 1; n <= (isSoak ? LIMITS.bytesInFlight / LIMITS.callBytes - 1 : 4); n++) {
    const body = asking(`write${n}`, filled("{},"), 25);
    const wait = async () => {
      const { cause, decision } = (await agent.send("POST", "/v1/decisions", body)).body;
      return decision === "pending" ? wait() : cause;
    };
    waits.push(wait());
    await Promise.race([...waits, expect.poll(async () => (await owner.pending()).length).toBe(n)]);
  }
  await owner.post("/v1/freeze");
  expect(new Set(await Promise.all(waits))).toEqual(new Set(["frozen"]));
});

test("under a cap on memory, the largest mandate is signed, and a larger one refused", async () => {
  const { owner, agent } = await cappedWorld();
  const rule = (n) => ({
    id: `rule-${n}`,
    effect: "allow",
    tool: "ping",
    when: [{ arg: "text", matches: `${n}(a|b)*c{1,50}` }],
  });
  const mandate = (count) => ({ name: "Large", rules: Array.from({ length: count }, (_, n) => rule(n)) });
  await owner.signMandate(agent.id, mandate(LIMITS.rulesPerMandate));
  expect((await agent.decide(call("ping", { text: "999abc" }))).decision).toBe("allow");
  await expect(owner.signMandate(agent.id, mandate(LIMITS.rulesPerMandate + 1))).rejects.toEqual(
    refusal("invalid_mandate"),
  );
});
