import { ExactNumber, randomToken } from "@sayso/protocol";
import { TestAgent, TestPerson } from "@sayso/testkit";
import { describeFinding } from "@sayso/verify/replay";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { issueHostLink } from "../../src/core/authority/links.ts";
import { exportChunks } from "../../src/features/audit/export.ts";
import { call, DAY, linesOf, MANDATE, openScene } from "./scene.ts";

let scene: Awaited<ReturnType<typeof openScene>>;
beforeEach(async () => {
  scene = await openScene();
});
afterEach(() => scene.running.stop());

async function verifyEveryDecision() {
  const { items } = await scene.owner.get("/v1/audit/decisions?limit=200");
  for (const { index, verdict } of items) {
    expect((await scene.verifyDecision(index)).findings).toContainEqual(expect.objectContaining({ index, verdict }));
  }
}

test("the export holds each entry with its call as plain JSON, then the checkpoint", async () => {
  const values = { id: new ExactNumber("9007199254740993"), text: "line\u2028break \ud800 é" };
  const index = await scene.decide(call("read_file", values), "ok");
  const reply = await scene.owner.send("GET", "/v1/log/export");
  const lines = linesOf(reply.text);
  expect(reply.headers.get("content-disposition")).toMatch(/^attachment; filename="sayso-export-[\d-]+\.jsonl"$/);
  expect(lines[index]).toMatchObject({ index, entry: { verdict: "allow" }, call: call("read_file", values) });
  expect(lines.at(-1)).toEqual({ v: 1, format: "sayso-export", checkpoint: await scene.owner.get("/v1/checkpoint") });
  expect(await scene.verify(reply.text)).toMatchObject({ entries: lines.length - 1, counts: { allowedByMandate: 1 } });
});

test("one decision's evidence tells who approved what, and holds no other call", async () => {
  const { owner, agent } = scene;
  const approver = await owner.invite("Approver", { role: "approver", agentIds: [agent.id] });
  await scene.decide(call("read_file", { path: "/unrelated" }));
  const [id, other] = [await agent.hold(call("deploy")), await agent.hold(call("write", { path: "/unrelated" }))];
  await owner.approve(id, other);
  await approver.approve(id);
  const index = await scene.decide(call("deploy"), "ok");
  await owner.delete(`/v1/people/${approver.id}`);
  const text = await scene.evidenceText(index);
  expect(text).not.toContain("/unrelated");
  expect((await scene.verify(text, { call: call("deploy") })).findings.map(describeFinding)).toEqual([
    "The mandate that Owner signed (version 1) held files/deploy for support-bot, by rule deploys. This is the call you gave.",
    "Owner and Approver approved files/deploy for support-bot with their passkeys. The client says it ran. This is the call you gave.",
  ]);
});

test("a hold by a limit replays in the export, and is counted as not replayed in evidence", async () => {
  await scene.decide(call("refund", { amount: 70 }));
  const { holdIndex } = await scene.owner.request(await scene.agent.hold(call("refund", { amount: 31 })));
  expect((await scene.verifyExport()).notReplayed.limit).toBe(0);
  expect((await scene.verifyDecision(holdIndex)).notReplayed.limit).toBe(1);
});

test("whatever people and agents do, the honest service's export and evidence verify", async () => {
  const { owner, agent, running } = scene;
  const approver = await owner.invite("Approver", { role: "approver", agentIds: [agent.id] });
  const calls = [
    call("read"),
    call("read", { path: "/.env" }),
    call("write"),
    call("deploy"),
    call("refund", { amount: 40 }),
  ];
  const nonces = new Map();
  const open = async (pick) => {
    const { items } = await owner.get("/v1/requests?limit=4");
    const requests = items.filter(({ state }) => state === "pending" || state === "approved");
    return requests[pick % requests.length]?.id ?? "req_000000000000000000000000";
  };
  const ask = async (pick) => {
    const what = calls[pick % calls.length];
    const nonce = (pick % 3 > 0 && nonces.get(what)) || randomToken();
    const { decision } = await agent.decide(what, { nonce });
    nonces.set(what, decision === "pending" && nonce);
  };
  const approve = async (pick) => (pick % 2 ? owner : approver).approve(await open(pick >> 1));
  const rare = [
    async (pick) => owner.deny(await open(pick)),
    async (pick) => owner.sign({ type: "approval", requestIds: [await open(pick)], editedArguments: { n: pick % 2 } }),
    (pick) => owner.signMandate(agent.id, { ...MANDATE, rules: MANDATE.rules.toSpliced(pick % 6, 1) }),
    () => owner.post(`/v1/agents/${agent.id}/mandate/revoke`),
    async (pick) => {
      const agentId = pick % 2 ? agent.id : null;
      await owner.post("/v1/freeze", { agentId });
      await ask(pick);
      await owner.sign({ type: "unfreeze", agentId });
    },
    (pick) => running.advance([-600_000, 4_000_000, 1.1 * DAY][pick % 3]),
    () => owner.post("/v1/erasures", { olderThanDays: 1 }),
    (pick) => owner.post("/v1/erasures", { index: running.service.log.head.size - (pick % 8) }),
  ];
  const actions = [...Array(12).fill(ask), ...Array(6).fill(approve), ...rare];
  const refusals = new Set();
  for (const [action, pick] of fc.sample(fc.noBias(fc.tuple(fc.nat(actions.length - 1), fc.nat(999))), 330)) {
    try {
      await actions[action](pick);
    } catch (error) {
      refusals.add(error.code);
    }
  }
  expect(["not_found", "already_approved", "request_closed", "conflict"]).toEqual(
    expect.arrayContaining([...refusals]),
  );
  const types = new Set(linesOf(await scene.exportText()).map(({ entry }) => entry?.cause ?? entry?.type));
  expect([...types]).toEqual(
    expect.arrayContaining(["approval", "frozen", "denial", "closure", "erasure", "mandate_revoked"]),
  );
  expect((await scene.verifyExport()).notReplayed.erased).toBeGreaterThan(0);
  await verifyEveryDecision();
});

test("after a recovery, old evidence verifies under the old fingerprint and the export under both", async () => {
  const { running, fingerprint, agent } = scene;
  const before = await scene.decide(call("read"));
  const owner = await new TestPerson(running.url).enrol(await issueHostLink(running.service, "recovery"));
  const { key } = await owner.post(`/v1/agents/${agent.id}/key`);
  const reborn = new TestAgent(running.url, agent.id, key);
  await reborn.hold(call("read"));
  await owner.signMandate(agent.id, MANDATE);
  const after = await scene.decide(call("read", { n: 1 }), "ok", reborn);
  await owner.invite("Auditor", { role: "auditor", agentIds: [] });
  await owner.post("/v1/erasures", { index: before });
  const fingerprints = [(await owner.get("/v1/trust")).fingerprint];
  const text = await owner.get("/v1/log/export");

  expect((await scene.verify(await scene.evidenceText(before, owner))).notReplayed.erased).toBe(1);
  expect((await scene.verify(await scene.evidenceText(after, owner), { fingerprints })).ok).toBe(true);
  await expect(scene.verify(text)).rejects.toMatchObject({ code: "root_replaced" });
  expect((await scene.verify(text, { fingerprints })).roots.map(({ named }) => named)).toEqual([false, true]);
  expect((await scene.verify(text, { fingerprints: [fingerprint, ...fingerprints] })).roots).toHaveLength(2);
});

test("an export is read as it is taken, and reaches an erasure made meanwhile", async () => {
  const indexes = [];
  for (const letter of "abc") indexes.push(await scene.decide(call("read", { text: letter.repeat(300_000) })));
  const chunks = exportChunks(scene.running.service);
  let text = (await chunks.next()).value;
  expect(text).not.toContain("ccc".repeat(9));
  await scene.owner.post("/v1/erasures", { index: indexes[2] });
  for await (const chunk of chunks) text += chunk;
  expect((await scene.verify(text)).notReplayed.erased).toBe(1);
});

test("removing a person breaks off their download", async () => {
  const auditor = await scene.owner.invite("Auditor", { role: "auditor", agentIds: [] });
  for (let n = 0; n < 6; n++) await scene.decide(call("read", { n, text: "x".repeat(6_000_000) }));
  const response = await fetch(`${scene.running.url}/v1/log/export`, { headers: { cookie: auditor.cookie } });
  await scene.owner.delete(`/v1/people/${auditor.id}`);
  await expect(response.text()).rejects.toThrow("terminated");
});

test.each([
  ["an entry", `UPDATE entries SET body = replace(body, '"deny"', '"allow"') WHERE idx = ?`, "entry_altered"],
  ["a call", `UPDATE calls SET text = replace(text, '.env', '.txt') WHERE idx = ?`, "call_mismatch"],
  ["a call's row", "DELETE FROM calls WHERE idx = ?", "call_missing"],
])("changing %s in the database is found, and placed", async (_, change, code) => {
  const index = await scene.decide(call("read", { path: "/.env" }));
  await scene.decide(call("read"));
  scene.running.service.db.$client.prepare(change).run(index);
  await expect(scene.verifyExport()).rejects.toMatchObject({ code, place: { index } });
});
