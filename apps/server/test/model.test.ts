import { newNonce } from "@sayso/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { countWaiters } from "../src/core/requests/waiters.ts";
import { expectLogToVerify, isSoak } from "./audit-trail.ts";
import { ReferenceModel } from "./reference-model.ts";
import { call, DAY, emptyWorld, HOUR, MINUTE } from "./world.ts";

const outcomeOf = ({ decision, cause }) => (cause ? `${decision} ${cause}` : decision);
const succeeds = (promise) =>
  promise.then(
    () => true,
    (error) => (error.status === 409 ? false : Promise.reject(error)),
  );

/** Does each step to the real service and to the model, and requires the same answers. */
class Run {
  model = new ReferenceModel();
  asked = [];
  requestIds = {};
  waiters = new Map();

  constructor(host, owner, agent) {
    Object.assign(this, { host, owner, agent });
  }

  async ask(tool, nonce = newNonce()) {
    this.asked.push({ tool, nonce });
    const answer = await this.agent.decide(call(tool), { nonce });
    if (answer.decision === "pending") this.requestIds[tool] = answer.request.id;
    return outcomeOf(answer);
  }

  async call({ tool }, nonce = newNonce()) {
    const outcome = await this.ask(tool, nonce);
    expect(outcome).toBe(this.model.ask(tool, nonce));
    return outcome;
  }

  async retry({ number }) {
    const earlier = this.asked[number % this.asked.length];
    if (earlier) await this.call(earlier, earlier.nonce);
  }

  async race({ tool }) {
    const nonces = [newNonce(), newNonce(), newNonce()];
    const outcomes = await Promise.all(nonces.map((nonce) => this.ask(tool, nonce)));
    const allowedFirst = nonces
      .map((nonce, at) => ({ nonce, outcome: outcomes[at] }))
      .sort((a, b) => a.outcome.localeCompare(b.outcome));
    for (const { nonce, outcome } of allowedFirst) expect(outcome).toBe(this.model.ask(tool, nonce));
  }

  async wait({ tool }) {
    const nonce = newNonce();
    if (this.waiters.has(tool) || (await this.call({ tool }, nonce)) !== "pending") return;
    const leaving = new AbortController();
    const answer = this.agent.decide(call(tool), { nonce, waitSeconds: 25 }, leaving.signal).catch(() => {});
    this.waiters.set(tool, { nonce, answer, leaving });
  }

  cancel({ tool }) {
    this.waiters.get(tool)?.leaving.abort();
    this.waiters.delete(tool);
  }

  async approve({ tool }) {
    const id = this.requestIds[tool];
    if (id) expect(await succeeds(this.owner.approve(id))).toBe(this.model.approve(tool));
  }

  async deny({ tool }) {
    const id = this.requestIds[tool];
    if (id) expect(await succeeds(this.owner.deny(id))).toBe(this.model.deny(tool));
  }

  async expire({ number }) {
    // A sum of these reaches a deadline or falls minutes short of it, so the real time that a run takes does not matter.
    const milliseconds = [12 * MINUTE, HOUR, DAY][number % 3];
    this.host.advance(milliseconds);
    this.model.advance(milliseconds);
    await this.owner.get("/v1/session");
  }

  async freeze() {
    const agentId = this.agent.id;
    await (this.model.frozen
      ? this.owner.sign({ type: "unfreeze", agentId })
      : this.owner.post("/v1/freeze", { agentId }));
    this.model.frozen = !this.model.frozen;
  }

  async resign({ tool, number }) {
    this.model.sign(tool, ["hold", "hold", "allow", "deny"][number % 4]);
    const rules = Object.entries(this.model.effects).map(([name, effect]) => ({ id: name, tool: name, effect }));
    await this.owner.signMandate(this.agent.id, { name: "Model", rules });
  }

  async restart() {
    await this.host.restart();
    for (const { answer } of this.waiters.values()) expect((await answer).decision).toBe("pending");
    this.waiters.clear();
  }

  async settleWaiters() {
    for (const [tool, { nonce, answer }] of this.waiters) {
      const expected = this.model.ask(tool, nonce);
      if (expected === "pending") continue;
      expect(outcomeOf(await answer)).toBe(expected);
      this.waiters.delete(tool);
    }
    await expect.poll(() => countWaiters(this.host.service), { interval: 2 }).toBe(this.waiters.size);
  }
}

const WEIGHTS = {
  call: 6,
  retry: 4,
  race: 3,
  wait: 4,
  cancel: 2,
  approve: 8,
  deny: 3,
  expire: 3,
  freeze: 1,
  resign: 3,
  restart: 1,
};
const step = fc.record({
  action: fc.oneof(...Object.entries(WEIGHTS).map(([action, weight]) => ({ arbitrary: fc.constant(action), weight }))),
  tool: fc.constantFrom("a", "b"),
  number: fc.nat(99),
});

test("random interleavings give the answers of the reference model, and a log that replays", {
  timeout: isSoak ? 1_800_000 : undefined,
}, async () => {
  const host = await emptyWorld();
  const owner = await host.enrolOwner();
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 50 }), async (steps) => {
      const run = new Run(host, owner, await owner.createAgent(`Run ${runs++}`));
      try {
        for (const each of steps) {
          await run[each.action](each);
          await run.settleWaiters();
        }
      } finally {
        for (const tool of run.waiters.keys()) run.cancel({ tool });
        await run.settleWaiters();
      }
    }),
    { numRuns: isSoak ? 300 : 12, endOnFailure: true },
  );
  await expectLogToVerify(owner);
});
