import { setTimeout as sleep } from "node:timers/promises";
import { startService } from "@sayso/server/testing";
import { freePort, scratchFolder } from "@sayso/testkit";
import { Middlebox } from "@sayso/testkit/middlebox";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { call, gateFor, held, NO_WAIT, newAgent, PATIENT } from "./support/gates.ts";

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() => service.stop());

async function setUp() {
  const [agent, box, stateFolder] = [await newAgent(owner), await Middlebox.before(service.url), scratchFolder()];
  onTestFinished(() => box.close());
  const gate = gateFor(agent, { url: box.url, stateFolder });
  await gate.prepare();
  return { agent, box, gate };
}

/** Gives a function that moves one of this process's clocks on. */
function movable(clock) {
  const now = clock.now.bind(clock);
  let aheadMs = 0;
  const spy = vi.spyOn(clock, "now").mockImplementation(() => now() + aheadMs);
  onTestFinished(() => spy.mockRestore());
  return (ms) => (aheadMs += ms);
}

test("the service's time to answer does not shrink with the hold", async () => {
  const { box, gate } = await setUp();
  box.onDecision = async ({ forward }) => sleep(3500).then(async () => (await forward()).body);
  expect(await gate.ask(call("read"), NO_WAIT)).toMatchObject({ run: true });
});

test("a call that is not yet held rides out a restart of 45 seconds", async () => {
  const { box, gate } = await setUp();
  const pass = movable(performance);
  let refusals = 0;
  box.onDecision = async ({ response, forward }) => {
    if (++refusals > 4) return (await forward()).body;
    if (refusals > 1) pass(15_000);
    response.writeHead(502).end();
  };
  expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true });
});

test("a service that stays down does not use up a long hold", async () => {
  const gate = gateFor(await newAgent(owner), { url: `http://127.0.0.1:${await freePort()}` });
  const pass = movable(performance);
  const passing = setInterval(() => pass(20_000), 20);
  onTestFinished(() => clearInterval(passing));
  expect(await gate.ask(call("read"), { holdSeconds: 3600 })).toMatchObject({ code: "service_unreachable" });
});

/** The service gives an approval to a caller that has fallen asleep, and never wakes. */
async function sleepThroughApproval(gate) {
  const leaving = new AbortController();
  const callerIsAwake = () => new Promise(() => leaving.abort());
  const { id, ruling } = await held(gate, call("pay"), { signal: leaving.signal, callerIsAwake });
  await owner.approve(id);
  expect(await ruling).toMatchObject({ run: false });
  expect(await owner.request(id)).toMatchObject({ state: "used" });
  return id;
}

test("law 3: an approval that its caller slept through runs on a retry half an hour later, once", async () => {
  const { gate } = await setUp();
  await sleepThroughApproval(gate);
  movable(Date)(30 * 60_000);
  expect(await gate.ask(call("pay"), NO_WAIT)).toMatchObject({ run: true, by: "approval" });
  expect(await gate.ask(call("pay"), NO_WAIT)).toMatchObject({ code: "pending" });
});

test("once that approval has run out, the retry is held anew", async () => {
  const { gate } = await setUp();
  const id = await sleepThroughApproval(gate);
  movable(Date)(2 * 3600_000);
  const retry = await gate.ask(call("pay"), NO_WAIT);
  expect([retry.code, retry.request.id === id]).toEqual(["pending", false]);
  await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "not_forwarded" });
});

test("a lost allow by the mandate is collected at once, but is not saved up", async () => {
  const { box, gate } = await setUp();
  const loseReply = async () => {
    let lost: string;
    box.onDecision = async ({ body, forward, response }) => {
      lost = JSON.parse(body).nonce;
      await forward();
      response.writeHead(520).end();
    };
    await gate.ask(call("read"), PATIENT);
    box.onDecision = undefined;
    return lost;
  };
  const first = await loseReply();
  expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true, nonce: first });
  const second = await loseReply();
  movable(Date)(10 * 60_000);
  expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true, nonce: expect.not.stringMatching(second) });
});
