// Writes a data folder's database, its backup, its export, and what it takes to use them, for later releases to open:
//   node scripts/generate.js apps/server/test/compatibility/write-fixture.ts NAME
// A released fixture is never written again. Its keys are throwaways.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ExactNumber, randomToken } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { removeScratchFolders, SoftwareAuthenticator, scratchFolder, TestPerson } from "@sayso/testkit";
import { parseReceipt } from "@sayso/verify";
import { verifyFile } from "@sayso/verify/replay";
import { readConfig, restoreBackup, takeBackup } from "../../src/backup/index.ts";
import { issueHostLink } from "../../src/core/authority/links.ts";
import { databaseFile } from "../../src/storage/data-folder.ts";
import { CALLS, MANDATE } from "./story.ts";

const folder = join("apps/server/test/compatibility/fixtures", process.argv[2]);
const running = await startService();
const founder = await running.enrolOwner();
const fingerprints = [(await founder.get("/v1/trust")).fingerprint];
await (await founder.createAgent("first-bot", MANDATE)).hold(CALLS.write);

// A recovery, then a restore.
const owner = await new TestPerson(running.url, new SoftwareAuthenticator("EdDSA")).enrol(
  await issueHostLink(running.service, "recovery"),
);
fingerprints.push((await owner.get("/v1/trust")).fingerprint);
const source = join(scratchFolder(), "backup");
const options = { config: readConfig(running.env), migrationsFolder: "migrations" };
await takeBackup(options, source);
await running.stop();
await restoreBackup(options, source, async () => true);
await running.start();
await owner.signIn();
await owner.sign({ type: "restore" });

// People and agents come, change and go.
const agent = await owner.createAgent("support-bot", MANDATE);
const approver = await owner.invite("Approver", { role: "auditor", agentIds: [] });
await owner.sign({ type: "role", personId: approver.id, grant: { role: "approver", agentIds: [agent.id] } });
await owner.delete(`/v1/people/${(await owner.invite("Auditor", { role: "auditor", agentIds: [] })).id}`);
const link = await owner.post("/v1/links", { kind: "device" });
const phone = await new TestPerson(running.url, new SoftwareAuthenticator("RS256")).enrol(link.url);
await owner.sign({ type: "passkey", linkId: link.id });
const retired = await phone.createAgent("retired-bot", MANDATE);
await owner.delete(`/v1/passkeys/${phone.authenticator.id}`);
for (const path of ["mandate/revoke", "key", "revoke"]) await owner.post(`/v1/agents/${retired.id}/${path}`);
await owner.post("/v1/freeze", { agentId: agent.id });
await agent.decide(CALLS.read);
await owner.sign({ type: "unfreeze", agentId: agent.id });
await owner.post("/v1/freeze", { agentId: (await owner.createAgent("frozen-bot")).id });
await owner.send("PUT", "/v1/retention", { keepDays: 365 });

// Calls of every fate.
const nonce = randomToken();
const { receipt } = await agent.decide(CALLS.read, { nonce });
await agent.send("POST", "/v1/outcomes", { outcomes: [{ nonce, outcome: "ok" }] });
await agent.decide({ ...CALLS.read, arguments: { path: "/srv/é漢🙂\ud800", id: new ExactNumber("9007199254740993") } });
for (const call of [CALLS.secret, CALLS.test, CALLS.refund]) await agent.decide(call);
const erased = await agent.decide({ ...CALLS.read, arguments: { path: "/srv/private" } });
await owner.post("/v1/erasures", { index: parseReceipt(erased.receipt).index });
await owner.deny(await agent.hold(CALLS.refund), "Over the limit");
await owner.post(`/v1/requests/${await agent.hold(CALLS.chain)}/respond`, { text: "Run them one by one." });
const deploy = await agent.hold(CALLS.deploy);
await owner.sign({ type: "approval", requestIds: [deploy], editedArguments: { to: "staging" } });
await approver.approve(deploy);
await agent.decide(CALLS.deploy);
await owner.approve(await agent.hold(CALLS.write));
const pendingId = await agent.hold(CALLS.remove);

const exported = await owner.get("/v1/log/export");
const { counts } = await verifyFile([Buffer.from(exported)], { fingerprints });
const passkey = { id: owner.authenticator.id, privateKey: owner.authenticator.exportPrivateKey().toString("base64") };
const facts = {
  time: running.now(),
  fingerprints,
  counts,
  agent: { id: agent.id, key: agent.key },
  passkey,
  nonce,
  receipt,
  pendingId,
};
await running.stop();

mkdirSync(folder, { recursive: true });
await takeBackup(options, join(folder, "backup.db"));
copyFileSync(databaseFile(running.dataDir), join(folder, "sayso.db"));
writeFileSync(join(folder, "export.jsonl"), exported);
writeFileSync(join(folder, "facts.json"), `${JSON.stringify(facts, null, 2)}\n`);
removeScratchFolders();
