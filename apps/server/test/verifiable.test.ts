import { SoftwareAuthenticator, TestPerson } from "@sayso/testkit";
import { verifyAuthority } from "@sayso/verify";
import { verifyFile } from "@sayso/verify/replay";
import { expect, test } from "vitest";
import { approverOf, call, DAY, mandateWith, refusal, world } from "./world.ts";

async function expectExportToVerify(owner) {
  const { fingerprint } = await owner.get("/v1/trust");
  const { text } = await owner.send("GET", "/v1/log/export");
  expect((await verifyFile([Buffer.from(text)], { fingerprints: [fingerprint] })).ok).toBe(true);
}

test.each([
  ["names a top origin", (text) => text.replace(/}$/, ',"topOrigin":"https://example.test"}')],
  ["repeats a key", (text) => text.replace(/}$/, ',"crossOrigin":false}')],
  ["has a number for crossOrigin", (text) => text.replace("false", "0")],
])(
  "a signature whose client data %s stays out of the log, since no verifier would take it",
  async (_how, clientData) => {
    const { host, owner, agent } = await world();
    const auditor = await owner.invite("Auditor", { role: "auditor", agentIds: [] });
    const link = await auditor.post("/v1/links", { kind: "device" });
    await new TestPerson(host.url).enrol(link.url);
    const draft = await auditor.draft({ type: "passkey", linkId: link.id });
    await expect.soft(auditor.signDraft(draft, { clientData })).rejects.toEqual(refusal("passkey_refused"));

    const { hash } = await owner.signMandate(agent.id, mandateWith());
    const evidence = (await agent.send("GET", `/v1/evidence/${hash}`)).body;
    const { fingerprint } = await owner.get("/v1/trust");
    expect((await verifyAuthority(evidence, fingerprint)).statements.has(hash)).toBe(true);
  },
);

test("a passkey without an id is refused, since no statement could name it", async () => {
  const { host, owner } = await world();
  const link = await owner.post("/v1/links", { kind: "device" });
  const token = new URL(link.url).hash.slice(1);
  const device = new TestPerson(host.url);
  const { challenge } = await device.post("/v1/enrolments/options", { token, name: "Owner" });
  const nameless = new SoftwareAuthenticator("ES256", { id: "", privateKey: device.authenticator.exportPrivateKey() });
  const response = { ...nameless.create(challenge, host.url), id: "AA", rawId: "AA" };
  await expect(device.post("/v1/enrolments", { token, name: "Owner", response })).rejects.toEqual(
    refusal("passkey_refused"),
  );
});

test("a removed person's edit goes with their approval", async () => {
  const { owner, agent } = await world();
  const leaver = await owner.invite("Leaver", approverOf(agent));
  const payment = call("pay", { to: "supplier" });
  const id = await agent.hold(payment);
  await leaver.sign({ type: "approval", requestIds: [id], editedArguments: { to: "leaver" } });
  await owner.delete(`/v1/people/${leaver.id}`);
  expect.soft(await owner.request(id)).toMatchObject({ state: "pending", approvals: [], edit: null });
  await owner.approve(id);
  const { decision, editedCall } = await agent.decide(payment);
  expect([decision, editedCall]).toEqual(["allow", undefined]);
  await expectExportToVerify(owner);
});

test("a removed person's approval stays gone when the clock steps back", async () => {
  const { host, owner, agent } = await world();
  const leaver = await owner.invite("Leaver", approverOf(agent));
  await leaver.approve(await agent.hold(call("pay")));
  host.advance(DAY);
  await owner.delete(`/v1/people/${leaver.id}`);
  host.advance(-DAY);
  expect.soft((await agent.decide(call("pay"))).decision).toBe("pending");
  await expectExportToVerify(owner);
});
