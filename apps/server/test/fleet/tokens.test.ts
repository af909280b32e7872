import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS, newServiceToken, randomId } from "@sayso/protocol";
import { TestAgent, TestToken } from "@sayso/testkit";
import { expect, test } from "vitest";
import { admin, call, DAY, refusal } from "../world.ts";
import { fleet, verified, WRITING } from "./scene.ts";

test("a token is signed for, stored only as a hash, listed with its last use, and revoked at once", async () => {
  const { host, owner } = await fleet();
  const program = await owner.makeToken("Collector", "audit");
  const listed = async () => (await owner.get("/v1/tokens")).items[0];
  expect(await listed()).toMatchObject({ name: "Collector", scopes: ["audit"], lastUsedAt: null });
  expect((await verified(owner, await program.get("/v1/log/export"))).ok).toBe(true);
  await expect.poll(async () => (await listed()).lastUsedAt).not.toBe(null);
  await owner.post(`/v1/tokens/${(await listed()).id}/revoke`);
  await expect(program.get("/v1/log/export")).rejects.toThrow(/invalid_token.*was revoked/);
  await host.stop();
  expect(readFileSync(join(host.dataDir, "sayso.db"), "latin1")).not.toContain(program.token.slice(-43));
});

test("a token works only once signed, and not past its end", async () => {
  const { host, owner } = await fleet();
  const { token, tokenHash } = newServiceToken();
  const input = (days) => ({
    type: "token",
    name: "CI",
    scopes: ["freeze"],
    tokenHash,
    usableUntil: new Date(host.now() + days * DAY).toISOString(),
  });
  for (const days of [-1, 400]) await expect(owner.draft(input(days))).rejects.toEqual(refusal("invalid_input"));
  const program = new TestToken(host.url, token);
  const draft = await owner.draft(input(1));
  await expect(program.get("/v1/agents")).rejects.toThrow("is unknown here");
  await owner.signDraft(draft);
  await program.get("/v1/agents");
  await expect(new TestToken(host.url, token.slice(0, -1)).get("/v1/agents")).rejects.toThrow(
    "not a whole service token",
  );
  host.advance(DAY);
  await expect(program.get("/v1/agents")).rejects.toThrow("expired on");
  await expect(owner.draft(input(1))).rejects.toEqual(refusal("conflict"));
});

test("a token ends for good with its maker's right", async () => {
  const { owner } = await fleet();
  const [demoted, removed] = [await owner.invite("Demoted", admin), await owner.invite("Removed", admin)];
  const programs = [
    await demoted.makeToken("A", "audit"),
    await removed.makeToken("B", "audit"),
    await owner.makeToken("C", "audit"),
  ];
  await owner.sign({ type: "role", personId: demoted.id, grant: { role: "auditor", agentIds: [] } });
  await owner.sign({ type: "role", personId: demoted.id, grant: admin });
  await owner.delete(`/v1/people/${removed.id}`);
  const replies = await Promise.all(programs.map((program) => program.send("GET", "/v1/agents")));
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 200]);
});

test("law 4: a token's new agent can do nothing, and its key is not given again once it has a mandate", async () => {
  const { host, owner } = await fleet();
  const program = await owner.makeToken("Provisioner", "create-agents", "freeze");
  const create = () =>
    program.send("POST", "/v1/agents", { name: "New", labels: ["CI"] }, { "idempotency-key": "same" });
  const { id, key } = (await create()).body;
  expect((await new TestAgent(host.url, id, key).decide(call("read"))).decision).toBe("pending");
  expect(await owner.get(`/v1/agents/${id}`)).toMatchObject({
    labels: ["ci"],
    mandate: null,
    keyGivenTo: { name: "Provisioner" },
  });
  await owner.signMandate(id, WRITING);
  expect((await create()).body.code).toBe("name_taken");
  const withCookie = await program.send("POST", `/v1/agents/${id}/key`, {}, { cookie: owner.cookie, origin: host.url });
  expect(withCookie.body.code).toBe("forbidden");

  await program.post("/v1/freeze", { agentId: id });
  expect((await owner.get("/v1/audit/changes")).items[0]).toMatchObject({
    summary: "Froze New",
    by: { name: "Provisioner" },
  });
  expect((await verified(owner)).ok).toBe(true);
});

test("a token cannot fill the service with agents that nobody has signed for", async () => {
  const { host, owner } = await fleet();
  const program = await owner.makeToken("Provisioner", "create-agents");
  const { id } = await program.post("/v1/agents", { name: "First" });
  const { writer, stores } = host.service;
  await writer.write(() => {
    for (let n = 1; n < LIMITS.unsignedAgentsPerToken; n++)
      stores.agents.insert({ ...stores.agents.get(id), id: randomId("agt"), name: `${n}` });
  });
  await expect(program.post("/v1/agents", { name: "Next" })).rejects.toEqual(refusal("rate_limited"));
  await owner.signMandate(id, WRITING);
  await program.post("/v1/agents", { name: "Next" });
});
