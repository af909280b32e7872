import { hashCall, newNonce, parseStatement } from "@sayso/protocol";
import { describe, expect, test } from "vitest";
import {
  admin,
  approverOf,
  call,
  DAY,
  entriesOf,
  entryOf,
  HOUR,
  MINUTE,
  mandateWith,
  refusal,
  waiting,
  world,
} from "./world.ts";

const write = call("write", { path: "/srv/a.txt" });
const deploy = call("deploy");
const stateOf = async (owner, id) => (await owner.request(id)).state;

describe("a request", () => {
  test("is shared by identical calls, and goes from pending to approved to used", async () => {
    const { host, owner, agent } = await world();
    const id = await agent.hold(write);
    expect(await agent.hold({ arguments: write.arguments, tool: "write", server: "files" })).toBe(id);
    expect(await owner.pending()).toMatchObject([{ id, call: write, agent: { name: "Agent" }, callerWaiting: false }]);
    const { hash } = await owner.approve(id);
    expect(await stateOf(owner, id)).toBe("approved");
    const nonce = newNonce();
    const entry = await entryOf(host, await agent.decide(write, { nonce }));
    expect(entry).toMatchObject({ cause: "approval", requestId: id, approvals: [hash] });
    expect(await owner.request(id)).toMatchObject({ state: "used", outcome: null });
    for (const outcome of ["error", "ok"]) await agent.send("POST", "/v1/outcomes", { outcomes: [{ nonce, outcome }] });
    expect((await owner.request(id)).outcome).toBe("error");
    expect(
      entriesOf(host)
        .slice(-4)
        .map(({ type }) => type),
    ).toEqual(["hold", "statement", "decision", "outcome"]);
  });

  test("once denied answers retries with the note for ten minutes", async () => {
    const { host, owner, agent } = await world();
    const { id, answer } = await waiting(owner, agent, write);
    await owner.deny(id, "Not on a Friday");
    const denial = {
      decision: "deny",
      cause: "denied_by_owner",
      reason: "Owner denied this call: Not on a Friday",
    };
    expect(await answer).toMatchObject(denial);
    host.advance(9 * MINUTE);
    expect(await agent.decide(write)).toMatchObject(denial);
    await expect(owner.approve(id)).rejects.toEqual(refusal("request_closed"));
    host.advance(MINUTE);
    expect(await agent.hold(write)).not.toBe(id);
  });

  test("can be denied after approval, until it is used", async () => {
    const { owner, agent } = await world();
    const id = await agent.hold(write);
    await owner.approve(id);
    await owner.deny(id);
    expect((await agent.decide(write)).cause).toBe("denied_by_owner");
  });

  test("can be answered with text", async () => {
    const { owner, agent } = await world();
    const { id, answer } = await waiting(owner, agent, write);
    await owner.post(`/v1/requests/${id}/respond`, { text: "It is already there." });
    expect(await answer).toMatchObject({
      decision: "deny",
      cause: "answered_by_owner",
      response: "It is already there.",
    });
  });

  test("expires after a day, also across a restart and under a draft made in time", async () => {
    const { host, owner, agent } = await world();
    const [first, second] = [await agent.hold(write), await agent.hold(call("other"))];
    host.advance(DAY - MINUTE);
    const draft = await owner.draft({ type: "approval", requestIds: [first] });
    host.advance(MINUTE);
    await expect(owner.signDraft(draft)).rejects.toEqual(refusal("request_closed"));
    await host.restart();
    expect(await stateOf(owner, second)).toBe("expired");
    expect(await owner.pending()).toEqual([]);
  });

  test.each([
    [undefined, HOUR - MINUTE, "allow"],
    [undefined, HOUR, "pending"],
    [7 * 24 * 3600, 6 * DAY, "allow"],
    [7 * 24 * 3600, 7 * DAY, "pending"],
  ])("approved for %s seconds and retried after %i ms is %s", async (usableForSeconds, later, decision) => {
    const { host, owner, agent } = await world();
    await owner.sign({ type: "approval", requestIds: [await agent.hold(write)], usableForSeconds });
    host.advance(later);
    expect((await agent.decide(write)).decision).toBe(decision);
  });

  test("is approved with others under one passkey, each for its own call and once", async () => {
    const { owner, agent } = await world();
    const calls = [1, 2, 3].map((n) => call("write", { n }));
    const ids = await Promise.all(calls.map((each) => agent.hold(each)));
    const draft = await owner.draft({ type: "approval", requestIds: [ids[0], ids[2]] });
    expect(parseStatement(draft.statement).content.requests).toEqual(
      [0, 2].map((n) => ({ id: ids[n], agentId: agent.id, callHash: hashCall(calls[n]).hash })),
    );
    await owner.signDraft(draft);
    const retry = async () =>
      (await Promise.all(calls.map((each) => agent.decide(each)))).map(({ decision }) => decision);
    expect(await retry()).toEqual(["allow", "pending", "allow"]);
    expect(await retry()).toEqual(["pending", "pending", "pending"]);
  });

  test("is listed in pages, with a large call left out", async () => {
    const { owner, agent } = await world();
    const large = call("write", { text: "x".repeat(70_000) });
    const ids = [await agent.hold(write), await agent.hold(call("other")), await agent.hold(large)];
    const first = await owner.get("/v1/requests?limit=2");
    expect(first.items).toMatchObject([
      { id: ids[2], call: null, callOmitted: true },
      { id: ids[1], callOmitted: false },
    ]);
    expect(await owner.get(`/v1/requests?limit=2&cursor=${first.next}`)).toMatchObject({
      items: [{ id: ids[0] }],
      next: null,
    });
    expect((await owner.request(ids[2])).call).toEqual(large);
  });
});

describe("claiming checks again", () => {
  test.each([
    ["a freeze", (owner, agent) => owner.post("/v1/freeze", { agentId: agent.id }), "frozen"],
    ["a freeze on all", (owner) => owner.post("/v1/freeze"), "frozen"],
    [
      "a new deny rule",
      (owner, agent) => owner.signMandate(agent.id, mandateWith({ id: "no", effect: "deny", tool: "write" })),
      "mandate",
    ],
    [
      "a larger quorum",
      (owner, agent) =>
        owner.signMandate(agent.id, mandateWith({ id: "two", effect: "hold", tool: "write", approvals: 2 })),
      "pending",
    ],
    ["a revoked mandate", (owner, agent) => owner.post(`/v1/agents/${agent.id}/mandate/revoke`), "pending"],
    ["a revoked agent", (owner, agent) => owner.post(`/v1/agents/${agent.id}/revoke`), "agent_revoked"],
    ["a rotated key", (owner, agent) => owner.post(`/v1/agents/${agent.id}/key`), "invalid_key"],
  ])("%s stops an approved call", async (_what, narrow, expected) => {
    const { owner, agent } = await world();
    await owner.approve(await agent.hold(write));
    await narrow(owner, agent);
    const { body } = await agent.send("POST", "/v1/decisions", { call: write, nonce: newNonce() });
    expect(body.decision).not.toBe("allow");
    expect(body.code ?? body.cause ?? body.decision).toBe(expected);
  });
});

describe("a freeze", () => {
  test("releases waiters and blocks allowed calls until a passkey lifts it", async () => {
    const { owner, agent } = await world();
    const { id, answer } = await waiting(owner, agent, write);
    await owner.post("/v1/freeze", { agentId: agent.id });
    await owner.post("/v1/freeze");
    expect((await answer).cause).toBe("frozen");
    await owner.sign({ type: "unfreeze" });
    expect((await agent.decide(call("read"))).cause).toBe("frozen");
    await owner.sign({ type: "unfreeze", agentId: agent.id });
    expect((await agent.decide(call("read"))).decision).toBe("allow");
    expect(await stateOf(owner, id)).toBe("pending");
  });
});

describe("a new mandate", () => {
  test("judges the open requests again", async () => {
    const { owner, agent } = await world();
    const [allowed, denied] = [await waiting(owner, agent, write), await waiting(owner, agent, call("wipe"))];
    const untouched = await agent.hold(call("other"));
    await owner.signMandate(
      agent.id,
      mandateWith({ id: "yes", effect: "allow", tool: "write" }, { id: "no", effect: "deny", tool: "wipe" }),
    );
    expect(await allowed.answer).toMatchObject({ decision: "allow", cause: "mandate" });
    expect(await denied.answer).toMatchObject({ decision: "deny", cause: "mandate" });
    const states = await Promise.all([allowed.id, denied.id, untouched].map((id) => stateOf(owner, id)));
    expect(states).toEqual(["released", "denied", "pending"]);
    expect((await owner.get(`/v1/agents/${agent.id}/mandates`)).items).toMatchObject([
      { version: 2 },
      { version: 1, mandate: mandateWith() },
    ]);
  });

  test("leaves very large calls until their agent asks again, and then counts for them too", async () => {
    const { owner, agent } = await world();
    const [large, larger] = [5e6, 6e6].map((length) => call("write", { text: "x".repeat(length) }));
    const ids = [await agent.hold(larger), await agent.hold(large), await agent.hold(write)];
    await owner.approve(ids[0]);
    await owner.signMandate(agent.id, mandateWith({ id: "no", effect: "deny", tool: "write" }));
    const states = async () => (await owner.get("/v1/requests")).items.map(({ state }) => state);
    expect(await states()).toEqual(["denied", "denied", "approved"]);
    expect((await agent.decide(larger)).decision).toBe("deny");
    expect(await states()).toEqual(["denied", "denied", "denied"]);
  });

  test("overrules an earlier denial", async () => {
    const { owner, agent } = await world();
    await owner.deny(await agent.hold(write));
    await owner.signMandate(agent.id, mandateWith({ id: "yes", effect: "allow", tool: "write" }));
    expect((await agent.decide(write)).decision).toBe("allow");
  });

  test("from two admins at once is a conflict, not a lost update", async () => {
    const { owner, agent } = await world();
    const colleague = await owner.invite("Colleague", admin);
    const input = { type: "mandate", agentId: agent.id, mandate: mandateWith(), baseVersion: 1 };
    const draft = await colleague.draft(input);
    await owner.sign(input);
    await expect(colleague.signDraft(draft)).rejects.toEqual(refusal("mandate_conflict"));
    await expect(colleague.draft(input)).rejects.toEqual(refusal("mandate_conflict"));
  });

  test("with a fault is refused by position", async () => {
    const { owner, agent } = await world();
    const mandate = { name: "Bad", rules: [{ id: "a", effect: "allow", tool: "x", colour: "red" }] };
    const { body } = await owner.send("POST", "/v1/statements", { type: "mandate", agentId: agent.id, mandate });
    expect(body).toMatchObject({ code: "invalid_mandate", faults: [{ path: ["rules", 0, "colour"] }] });
  });

  test("is announced to a client that built its context for the old one", async () => {
    const { owner, agent } = await world();
    const { mandate } = (await agent.send("GET", "/v1/agent")).body;
    const { hash } = await owner.signMandate(agent.id, mandateWith());
    await expect(agent.decide(call("read"), { mandate: mandate.hash })).rejects.toEqual(refusal("mandate_changed"));
    expect((await agent.decide(call("read"), { mandate: hash })).decision).toBe("allow");
  });
});

describe("a quorum", () => {
  test("needs distinct people, not distinct signatures", async () => {
    const { host, owner, agent } = await world();
    const colleague = await owner.invite("Colleague", approverOf(agent));
    const id = await agent.hold(deploy);
    const spare = await owner.draft({ type: "approval", requestIds: [id] });
    const first = await owner.approve(id);
    await expect(owner.signDraft(spare)).rejects.toEqual(refusal("already_approved"));
    expect((await agent.decide(deploy)).decision).toBe("pending");
    const second = await colleague.approve(id);
    expect((await entryOf(host, await agent.decide(deploy))).approvals).toEqual([first.hash, second.hash]);
  });

  test("is ended by one denial", async () => {
    const { owner, agent } = await world();
    const colleague = await owner.invite("Colleague", approverOf(agent));
    const id = await agent.hold(deploy);
    await owner.approve(id);
    await colleague.deny(id);
    expect((await agent.decide(deploy)).cause).toBe("denied_by_owner");
  });

  test.each([
    ["is removed", (owner, { id }) => owner.delete(`/v1/people/${id}`)],
    ["loses the agent", (owner, { id }) => owner.sign({ type: "role", personId: id, grant: approverOf() })],
  ])("loses the approval of a person who %s", async (_what, change) => {
    const { owner, agent } = await world();
    const colleague = await owner.invite("Colleague", approverOf(agent));
    const id = await agent.hold(deploy);
    await owner.approve(id);
    await colleague.approve(id);
    await change(owner, colleague);
    expect(await owner.request(id)).toMatchObject({ state: "pending", approvals: [{ person: { id: owner.id } }] });
  });
});

describe("an edit", () => {
  const pay = (amount) => call("pay", { amount });
  const edit = (id, amount) => ({ type: "approval", requestIds: [id], editedArguments: { amount } });
  const rules = [
    { id: "huge", effect: "deny", tool: "pay", when: [{ arg: "amount", min: 1000 }] },
    { id: "large", effect: "hold", tool: "pay", approvals: 2, when: [{ arg: "amount", min: 100 }] },
  ];

  test("is signed with both hashes, and is what the agent is given", async () => {
    const { host, owner, agent } = await world(...rules);
    const id = await agent.hold(pay(50));
    const draft = await owner.draft(edit(id, 5));
    const hashes = { callHash: hashCall(pay(50)).hash, editedCallHash: hashCall(pay(5)).hash };
    expect(parseStatement(draft.statement).content.requests).toMatchObject([hashes]);
    await owner.signDraft(draft);
    const nonce = newNonce();
    for (const answer of [await agent.decide(pay(50), { nonce }), await agent.decide(pay(50), { nonce })]) {
      expect(answer.editedCall).toEqual(pay(5));
      expect(await entryOf(host, answer)).toMatchObject(hashes);
    }
  });

  test("cannot pass a deny rule, and takes on a hold rule's quorum", async () => {
    const { owner, agent } = await world(...rules);
    const id = await agent.hold(pay(50));
    await expect(owner.draft(edit(id, 5000))).rejects.toEqual(refusal("edit_refused"));
    await owner.sign(edit(id, 500));
    expect(await owner.request(id)).toMatchObject({ state: "pending", approvalsNeeded: 2, edit: { call: pay(500) } });
  });

  test("voids approvals and drafts made for other arguments", async () => {
    const { owner, agent } = await world(...rules);
    const colleague = await owner.invite("Colleague", admin);
    const third = await owner.invite("Third", admin);
    const id = await agent.hold(pay(500));
    await owner.approve(id);
    const stale = await third.draft({ type: "approval", requestIds: [id] });
    await colleague.sign(edit(id, 400));
    await expect(third.signDraft(stale)).rejects.toEqual(refusal("request_changed"));
    expect((await agent.decide(pay(500))).decision).toBe("pending");
    await owner.approve(id);
    expect((await agent.decide(pay(500))).editedCall).toEqual(pay(400));
  });

  test("is dropped when a new mandate denies it", async () => {
    const { owner, agent } = await world();
    await owner.sign(edit(await agent.hold(pay(50)), 5000));
    await owner.signMandate(agent.id, mandateWith(...rules));
    expect((await agent.decide(pay(50))).decision).toBe("pending");
  });
});
