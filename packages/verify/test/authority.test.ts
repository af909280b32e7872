import { describe, expect, test } from "vitest";
import { checkApprovals, verifyAuthority } from "../src/index.ts";
import { AGENT, LogBuilder, newPerson, OTHER_AGENT } from "./support/log-builder.ts";
import { READ, sampleLog, write } from "./support/sample.ts";
import { STATEMENT_REFUSALS } from "./vectors/statements.ts";

describe("verifyAuthority", () => {
  test("names each statement's signer, with the rights that they had then", async () => {
    const log = new LogBuilder();
    const admin = log.invite("Second admin", "admin");
    const hash = log.mandate([READ], { by: admin });
    log.sign("role", { personId: admin.id, personName: admin.name, grant: { role: "auditor", agentIds: [] } });
    const { statements, root } = await verifyAuthority(log.evidence(), log.fingerprint);
    expect(root).toEqual(log.root);
    expect(statements.get(hash)).toMatchObject({ index: 2, personName: "Second admin", grant: { role: "admin" } });
  });

  test("follows a passkey from localhost to the phone that it endorsed at another address", async () => {
    const log = new LogBuilder();
    const laptop = newPerson("Owner");
    laptop.passkey.origin = "http://localhost:8787";
    log.found(laptop);
    const phone = newPerson("Owner", "EdDSA", laptop.id);
    const origin = "http://localhost:9000";
    log.sign(
      "passkey",
      { passkey: phone.passkey },
      { envelope: { origin }, assert: (challenge, key) => key.assert(challenge, origin) },
    );
    const hash = log.mandate([READ], { by: phone });
    expect((await verifyAuthority(log.evidence([1, 2, 3]), log.fingerprint)).statements.get(hash).personId).toBe(
      laptop.id,
    );
  });

  test.each(STATEMENT_REFUSALS)("refuses %s", async (_, code, act) => {
    const log = new LogBuilder();
    act(log);
    await expect(verifyAuthority(log.evidence(), log.fingerprint)).rejects.toMatchObject({ code });
  });

  test("refuses a root that the log key appended", async () => {
    const log = sampleLog();
    const { fingerprint } = log;
    log.found(newPerson("Owner"));
    log.mandate([READ]);
    await expect(verifyAuthority(log.evidence([8, 9]), fingerprint)).rejects.toMatchObject({
      code: "fingerprint_mismatch",
    });
    await expect(verifyAuthority(log.evidence([0, 8, 9]), fingerprint)).rejects.toMatchObject({
      code: "invalid_evidence",
    });
  });
});

describe("checkApprovals", async () => {
  const log = new LogBuilder();
  const by = log.invite("Approver", "approver", [AGENT]);
  const request = log.hold(write());
  const hashes = [log.approve(request, { usableForSeconds: 60 }), log.approve(request, { by })];
  const completedAt = log.now;
  const decision = log.records[log.use(request, hashes)].entry;
  const { statements } = await verifyAuthority(log.evidence(), log.fingerprint);
  const approvals = hashes.map((hash) => statements.get(hash));
  const after = (milliseconds) => new Date(completedAt + milliseconds).toISOString();

  test("counts the shortest time from the last signature", () => {
    expect(() => checkApprovals({ ...decision, time: after(60_000) }, approvals, 2)).not.toThrow();
  });

  test.each([
    ["a moment later", { time: after(60_001) }, approvals, 2, "approval_late"],
    ["another agent", { agentId: OTHER_AGENT }, approvals, 2, "approval_mismatch"],
    ["another request", { requestId: "req_000000000000000000000000" }, approvals, 2, "approval_mismatch"],
    ["another call", { callHash: "0".repeat(64) }, approvals, 2, "approval_mismatch"],
    ["an edit that nobody signed", { editedCallHash: "0".repeat(64) }, approvals, 2, "approval_mismatch"],
    ["too few people", {}, approvals, 3, "quorum_not_met"],
    ["one signature twice", { approvals: [hashes[0], hashes[0]] }, [approvals[0], approvals[0]], 2, "quorum_not_met"],
    ["nobody, even if none is asked for", { approvals: [] }, [], 0, "quorum_not_met"],
    ["statements that it does not name", { approvals: [hashes[0]] }, approvals, 1, "approval_missing"],
  ])("refuses %s", (_, change, given, needed, code) => {
    expect(() => checkApprovals({ ...decision, ...change }, given, needed)).toThrow(expect.objectContaining({ code }));
  });
});
