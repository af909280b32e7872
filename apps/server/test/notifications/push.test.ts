import { TestPerson } from "@sayso/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { DAY, HOUR, MINUTE, newCall, SECOND, setScene } from "./scene.ts";

test("a request gives one push, with agent and tool and never arguments", async () => {
  const { agent, subscribe, after, owner } = await setScene();
  const phone = await subscribe();
  const call = newCall();
  const id = await agent.hold(call);
  await expect.poll(() => phone.messages).toHaveLength(1);
  for (let retry = 0; retry < 10; retry++) await agent.hold(call);
  await after(HOUR);
  expect(phone.messages).toEqual([
    {
      v: 1,
      title: "Support agent needs your approval",
      body: "write_file on files",
      path: `/requests/${id}`,
      tag: `request.opened:${agent.id}`,
    },
  ]);
  expect((await owner.get("/v1/devices")).items[0].delivery).toMatchObject({ state: "delivered", problem: null });
});

test("a burst collapses, and what was answered meanwhile is left out", async () => {
  const { agent, subscribe, after, owner } = await setScene();
  const phone = await subscribe();
  // Three unanswered notifications make the next one wait a minute, however slow this machine is.
  for (let count = 0; count < 3; count++) {
    await agent.hold(newCall());
    await after(31 * SECOND * Math.sign(count));
  }
  const ids = await Promise.all(["a", "b", "c", "d", "e", "f"].map((tool) => agent.hold(newCall(tool, "builtin"))));
  await owner.deny(ids[0]);
  await after(MINUTE);
  expect(phone.messages.slice(3)).toMatchObject([
    {
      title: "Support agent has 5 new requests",
      body: expect.stringMatching(/^\w, \w, \w and more \(8 waiting in all\)$/),
      path: `/?agentId=${agent.id}`,
    },
  ]);
});

test("one agent's flood neither buries the owner nor hides another agent", async () => {
  const { agent, subscribe, after, owner } = await setScene();
  const quiet = await owner.createAgent("Quiet agent");
  const phone = await subscribe();
  for (let step = 0; step < 50; step++) {
    await Promise.all(Array.from({ length: 6 }, () => agent.hold(newCall())));
    await after(MINUTE);
  }
  const flood = phone.messages;
  expect(flood.length).toBeLessThanOrEqual(10);
  expect(new Set(flood.map(({ tag }) => tag)).size).toBe(1);
  const id = await quiet.hold(newCall());
  await after();
  expect(phone.messages.map(({ path }) => path)).toContain(`/requests/${id}`);
  await after(15 * MINUTE);
  const announced = phone.messages.map(({ title }) => Number(/has (\d+)/.exec(title)?.[1] ?? 1));
  expect(announced.reduce((sum, count) => sum + count)).toBe(301);
});

test("a flood that lasts all day stays a short list, even on a phone that replaces no notification", async () => {
  const { agent, subscribe, after } = await setScene();
  const phone = await subscribe();
  for (let step = 0; step < 96; step++) {
    await agent.hold(newCall());
    await after(15 * MINUTE);
  }
  expect(phone.messages.length).toBeGreaterThan(10);
  expect(phone.messages.length).toBeLessThan(20);
});

test("one VAPID token serves a push service for hours, and is replaced before it ends", async () => {
  const { agent, subscribe, after, owner, receiver } = await setScene();
  const phones = [await subscribe(), await subscribe()];
  const tokensAfterPush = async () => {
    const id = await agent.hold(newCall());
    await after();
    await owner.deny(id);
    return new Set(receiver.received.map(({ headers }) => headers.authorization)).size;
  };
  expect(await tokensAfterPush()).toBe(1);
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 5 * HOUR);
  expect(await tokensAfterPush()).toBe(1);
  vi.setSystemTime(Date.now() + 2 * HOUR);
  expect(await tokensAfterPush()).toBe(2);
  expect(phones.map(({ messages }) => messages.length)).toEqual([3, 3]);
});

test("someone who answers hears of every request at once", async () => {
  const { agent, subscribe, after, owner } = await setScene();
  const phone = await subscribe();
  for (let count = 1; count <= 12; count++) {
    const id = await agent.hold(newCall());
    await after();
    expect(phone.messages).toHaveLength(count);
    await owner.approve(id);
  }
});

test.each(["approve", "deny"])(
  "to %s the newest request ends the quiet, though older ones stay open",
  async (answer) => {
    const { agent, subscribe, after, owner } = await setScene();
    await owner.signMandate(agent.id, {
      name: "Pairs",
      rules: [{ id: "all", effect: "hold", tool: "*", approvals: 2 }],
    });
    const phone = await subscribe();
    let newest = "";
    for (let count = 0; count < 5; count++) {
      await after(5 * MINUTE);
      newest = await agent.hold(newCall());
    }
    await after();
    await agent.hold(newCall());
    await after();
    expect(phone.messages).toHaveLength(5);
    await owner[answer](newest);
    await after();
    expect(phone.messages).toHaveLength(6);
  },
);

test("only people who can decide a request hear of it", async () => {
  const { agent, subscribe, after, owner } = await setScene();
  const assigned = await subscribe(await owner.invite("Assigned", { role: "approver", agentIds: [agent.id] }));
  const other = await subscribe(await owner.invite("Other", { role: "approver", agentIds: [] }));
  await agent.hold(newCall());
  await after();
  expect([assigned.messages.length, other.messages.length]).toEqual([1, 0]);
});

test("removed people, removed passkeys and changed roles get nothing, not even a queued retry", async () => {
  const { agent, subscribe, after, owner, receiver, sayso } = await setScene();
  const grant = { role: "approver", agentIds: [agent.id] };
  const [removed, demoted] = [await owner.invite("Removed", grant), await owner.invite("Demoted", grant)];
  const link = await owner.post("/v1/links", { kind: "device" });
  const lost = await new TestPerson(sayso.url).enrol(link.url);
  await owner.sign({ type: "passkey", linkId: link.id });
  const phones = await Promise.all([removed, demoted, lost, owner].map((person) => subscribe(person)));
  for (const { path } of phones)
    receiver.answers.set(path, (response) => response.writeHead(503, { "retry-after": "600" }).end());
  await agent.hold(newCall());
  await after();

  await owner.delete(`/v1/people/${removed.id}`);
  await owner.sign({ type: "role", personId: demoted.id, grant: { role: "auditor", agentIds: [] } });
  await owner.delete(`/v1/passkeys/${lost.authenticator.id}`);
  receiver.answers.clear();
  await agent.hold(newCall());
  await after(10 * MINUTE);
  expect(phones.map(({ messages }) => messages.length)).toEqual([1, 1, 1, 3]);
  expect((await owner.get("/v1/devices")).items.map(({ id }) => id)).toEqual([phones[3].id]);
});

test("a push service that hangs delays no decision and no other device", async () => {
  const { agent, subscribe, owner, receiver } = await setScene();
  const [stuck, working] = [await subscribe(), await subscribe()];
  receiver.answers.set(stuck.path, () => {});
  const call = newCall();
  const id = await agent.hold(call);
  await expect.poll(() => [stuck.messages.length, working.messages.length]).toEqual([1, 1]);
  await owner.approve(id);
  expect(await agent.decide(call)).toMatchObject({ decision: "allow" });
  await agent.hold(newCall());
  await expect.poll(() => working.messages).toHaveLength(2);
  expect((await owner.get("/v1/devices")).items.find(({ id }) => id === stuck.id).delivery.state).toBe("untried");
});

test("a failed push backs off, survives a restart with the same key, and is sent once more", async () => {
  const { agent, subscribe, after, owner, receiver, sayso } = await setScene();
  const phone = await subscribe();
  receiver.answers.set(phone.path, (response) => response.writeHead(429, { "retry-after": "600" }).end());
  await agent.hold(newCall());
  await after(5 * MINUTE);
  expect(phone.messages).toHaveLength(1);
  expect((await owner.get("/v1/devices")).items[0].delivery).toMatchObject({
    state: "failing",
    problem: "The push service answered 429.",
  });
  await sayso.restart();
  receiver.answers.clear();
  await after(5 * MINUTE);
  await after(4 * HOUR);
  expect(phone.messages).toEqual([phone.messages[0], phone.messages[0]]);
});

test("a request that was answered is not announced late", async () => {
  const { agent, subscribe, after, owner, receiver } = await setScene();
  const phone = await subscribe();
  receiver.answers.set(phone.path, (response) => response.writeHead(503, { "retry-after": "600" }).end());
  const id = await agent.hold(newCall());
  await after();
  await owner.deny(id);
  await after(HOUR);
  expect(phone.messages).toHaveLength(1);
});

test.each([404, 410])("a subscription that answers %i is dropped, and its owner can see that", async (status) => {
  const { agent, subscribe, after, owner, receiver } = await setScene();
  const phone = await subscribe();
  receiver.answers.set(phone.path, (response) => response.writeHead(status).end());
  await agent.hold(newCall());
  await after();
  await agent.hold(newCall());
  await after(HOUR);
  expect(phone.messages).toHaveLength(1);
  expect((await owner.get("/v1/devices")).items).toMatchObject([{ delivery: { state: "gone" } }]);
  await expect(owner.post(`/v1/devices/${phone.id}/test`)).rejects.toMatchObject({ code: "conflict" });
});

test("the longest and oddest names still fit in one push", async () => {
  const { subscribe, after, owner, receiver } = await setScene();
  const agent = await owner.createAgent("🙂".repeat(40));
  const phone = await subscribe();
  await Promise.all(
    ["\u202e", "漢", "🙂", "\n"].map((sign) => agent.hold(newCall(sign.repeat(128), sign.repeat(128)))),
  );
  await after(MINUTE);
  expect(phone.messages.length).toBeGreaterThan(0);
  for (const { body } of receiver.at(phone.path)) expect(body.length).toBeLessThanOrEqual(4096);
  for (const { body } of phone.messages) expect(body).not.toMatch(/[\u202e\n]/);
});

test("admins are reminded a week, a day and an hour before a mandate expires, once each", async () => {
  const { agent, subscribe, after, owner, sayso } = await setScene();
  const phone = await subscribe();
  const approver = await subscribe(await owner.invite("Approver", { role: "approver", agentIds: [agent.id] }));
  await owner.signMandate(agent.id, {
    name: "Support",
    expiresAt: new Date(sayso.now() + 20 * DAY).toISOString(),
    rules: [],
  });
  await after(12 * DAY);
  expect(phone.messages).toEqual([]);
  await after(DAY);
  await sayso.restart();
  for (const step of [DAY, 5 * DAY, 23 * HOUR + 30 * MINUTE, DAY]) await after(step);
  expect(phone.messages.map(({ title }) => title.replace("The mandate of Support agent expires ", ""))).toEqual([
    "in 7 days",
    "in 24 hours",
    expect.stringMatching(/^in (29|30) minutes$/),
  ]);
  expect(phone.messages[0].path).toBe(`/agents/${agent.id}/mandate`);
  expect(approver.messages).toEqual([]);
});

test("agents that share a signature share a reminder", async () => {
  const { agent, subscribe, after, owner, sayso } = await setScene();
  const phone = await subscribe();
  const agentIds = [agent, await owner.createAgent("Second"), await owner.createAgent("Third")].map(({ id }) => id);
  const mandate = { name: "Shared", expiresAt: new Date(sayso.now() + 20 * DAY).toISOString(), rules: [] };
  await owner.sign({ type: "mandate", agentIds, mandate, label: "ci" });
  for (const step of [13 * DAY, HOUR]) await after(step);
  expect(phone.messages).toMatchObject([
    {
      title: "The mandate of Support agent and 2 more expires in 7 days",
      path: `/agents/${agent.id}/mandate?label=ci`,
    },
  ]);
});

test("no reminder for a mandate that was renewed, revoked or only just signed", async () => {
  const { subscribe, after, owner, sayso } = await setScene();
  const phone = await subscribe();
  const ending = (days) => ({ name: "Short", expiresAt: new Date(sayso.now() + days * DAY).toISOString(), rules: [] });
  const renewed = await owner.createAgent("Renewed", ending(20));
  const revoked = await owner.createAgent("Revoked", ending(20));
  await owner.signMandate(renewed.id, { name: "For ever", rules: [] });
  await owner.post(`/v1/agents/${revoked.id}/mandate/revoke`);
  await after(14 * DAY);
  await owner.createAgent("Fresh", ending(3));
  await after(HOUR);
  expect(phone.messages).toEqual([]);
});
