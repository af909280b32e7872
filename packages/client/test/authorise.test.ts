// Each test spoils one thing in a case that is otherwise permitted, so it fails if the check that it names is removed.
import { readdirSync, readFileSync } from "node:fs";
import { compileMandate, readMandate } from "@sayso/mandate";
import { hashCall, isoTime, newNonce, randomId } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { SoftwareAuthenticator } from "@sayso/testkit";
import { formatReceipt, parseLogKey } from "@sayso/verify/log";
import { afterAll, expect, test } from "vitest";
import { authorise } from "../src/authorise/authorise.ts";
import { call, MANDATE, newAgent } from "./support/gates.ts";
import { Impostor } from "./support/impostor.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await newAgent(owner, null);
const { hash } = await owner.signMandate(agent.id, MANDATE);
const mandate = { hash, version: 1, agentId: agent.id, compiled: compileMandate(readMandate(MANDATE)) };
const logKey = parseLogKey((await agent.send("GET", "/v1/trust")).body.root.logKey);
afterAll(() => service.stop());

const HOUR = 3600_000;

/** The case of a service that allows `asked`. With `signer`, it does so on that authenticator's approval. */
function caseOf(asked, { decision = {}, signer, approved = asked, edit, history = {} } = {}) {
  const impostor = new Impostor(service, agent);
  const head = impostor.tree().head;
  impostor.decision = { mandate: hash };
  if (signer) {
    const editedCallHash = edit && hashCall(edit).hash;
    const request = { id: randomId("req"), agentId: agent.id, callHash: hashCall(approved).hash, editedCallHash };
    const approval = impostor.forge(signer, "approval", { requests: [request], usableForSeconds: 3600 });
    Object.assign(impostor.decision, {
      cause: "approval",
      requestId: request.id,
      approvals: [approval],
      editedCallHash,
    });
  }
  Object.assign(impostor.decision, decision);
  const nonce = newNonce();
  return {
    question: { call: hashCall(asked), nonce },
    answer: { ...impostor.decide({ call: asked, nonce, since: head.size }), editedCall: edit },
    approvalEvidence: signer ? [impostor.evidence()] : [],
    mandate,
    known: { agentId: agent.id, fingerprint: agent.key.split(".")[2], logKey, history: { head, mandate, ...history } },
    machine: { context: undefined, editContext: undefined, targets: [] },
    now: Date.now(),
  };
}

const allowed = (options) => caseOf(call("read"), options);
const approved = (options) => caseOf(call("pay"), { signer: owner.authenticator, ...options });
const withAnswer = (given, answer) => ({ ...given, answer: { ...given.answer, ...answer } });
const bash = (args) => ({ server: "builtin", tool: "Bash", arguments: args });

/** `make`, on the approval of `held`. */
function retried(held, language = 2) {
  const decision = { heldCallHash: hashCall(held).hash, evaluator: language };
  const given = caseOf(bash({ command: "make" }), { signer: owner.authenticator, approved: held, decision });
  const compiled = compileMandate(readMandate(language === 1 ? MANDATE : { ...MANDATE, language }));
  return { ...withAnswer(given, { heldCall: held }), mandate: { ...mandate, compiled } };
}

/** A push of commit `a…a` was approved, and now the branch is at `now`. */
function pushing(now, edit) {
  const of = (digit) => [{ kind: "push", remote: "/r", refs: [{ ref: "refs/heads/x", commit: digit.repeat(40) }] }];
  const asked = { ...call("pay"), context: { bindings: of("a") } };
  const given = caseOf(asked, { signer: owner.authenticator, edit: edit && { ...asked, arguments: edit } });
  return { ...given, machine: { ...given.machine, bindings: of(now) } };
}

test("the unspoilt cases are permitted", async () => {
  expect(await authorise(allowed())).toMatchObject({ permission: { by: "mandate", edited: false }, approvals: [] });
  expect(await authorise(approved())).toMatchObject({ permission: { by: "approval" }, approvals: [{}] });
  expect(await authorise(retried(bash({ command: "make", timeout: 1 })))).toHaveProperty("permission");
  for (const edit of [undefined, { to: "other" }])
    expect(await authorise(pushing("a", edit))).toHaveProperty("permission");
  const { permission } = await authorise(approved({ edit: call("pay", { amount: 1 }) }));
  expect(permission).toMatchObject({ edited: true, arguments: { amount: 1 } });
  expect([permission.verdict.decision, permission.mandate.name]).toEqual(["hold", "Test"]);
});

test("a denial is no permission, although the mandate allows the call", async () => {
  const denied = withAnswer(allowed({ decision: { verdict: "deny" } }), { decision: "deny" });
  expect(await authorise(denied)).toEqual({ checkpoint: expect.anything(), denied: "mandate" });
});

const SPOILT = [
  [
    "verifyReceipt",
    "bad_checkpoint_signature",
    () => {
      const given = allowed();
      const signatureOf = ({ answer }) => answer.receipt.slice(answer.receipt.lastIndexOf("\n\n"));
      return withAnswer(given, { receipt: given.answer.receipt.replace(signatureOf(given), signatureOf(allowed())) });
    },
  ],
  [
    "receipt.decisionIn",
    "is not for a decision",
    () => {
      const impostor = new Impostor(service, agent);
      const { checkpoint, prover } = impostor.tree();
      const receipt = formatReceipt({ entry: impostor.entries[0], index: 0, proof: prover.inclusion(0), checkpoint });
      return withAnswer(allowed(), { receipt });
    },
  ],
  ["receipt.isForThisAgent", "receipt_mismatch", () => allowed({ decision: { agentId: randomId("agt") } })],
  ["receipt.isForThisCall", "receipt_mismatch", () => allowed({ decision: { callHash: "0".repeat(64) } })],
  ["receipt.isForThisAttempt", "receipt_mismatch", () => allowed({ decision: { nonce: newNonce() } })],
  ["receipt.agreesWithAnswer", "receipt_mismatch", () => withAnswer(allowed(), { decision: "deny" })],
  [
    "receipt.continuesKnownLog",
    "rolled back",
    () => allowed({ history: { head: { size: 99, root: Buffer.alloc(32) } } }),
  ],
  ["receipt.continuesKnownLog", "forked", () => withAnswer(allowed(), { consistency: [] })],
  ["mandate.isTheOneNamed", "not_authorised", () => allowed({ decision: { mandate: "0".repeat(64) } })],
  ["mandate.isForThisAgent", "not_authorised", () => ({ ...allowed(), mandate: { ...mandate, agentId: "agt_other" } })],
  [
    "mandate.isNoOlderThanKnown",
    "history_rewritten",
    () => allowed({ history: { mandate: { version: 2, hash: "" } } }),
  ],
  ["mandate.isInTheLanguageUsed", "another language", () => allowed({ decision: { evaluator: 2 } })],
  ["mandate.pathsLeadWhereTheyDid", "path_changed", () => ({ ...approved(), machine: { targets: [["/a", "/b"]] } })],
  ["mandate.isTheOnlyGround", "no ground", () => allowed({ decision: { cause: "frozen" } })],
  [
    "mandate.isTheOnlyGround",
    "no ground",
    () => allowed({ edit: call("read", { a: 1 }), decision: { editedCallHash: "0".repeat(64) } }),
  ],
  ["mandate.allowsTheCall", "does not allow", () => caseOf(call("pay"))],
  ["mandate.allowsTheCall", "does not allow", () => allowed({ decision: { mandateRevoked: true } })],
  ["mandate.doesNotForbidTheCall", "forbids", () => caseOf(call("erase"), { signer: owner.authenticator })],
  ["mandate.doesNotForbidTheCall", "forbids", () => approved({ edit: call("pay", { amount: 5000 }) })],
  ["approval.heldCallIsThisOne", "another one", () => retried(bash({ command: "make clean" }))],
  ["approval.heldCallIsThisOne", "another one", () => retried(bash({ command: "make", timeout: 1 }), 1)],
  [
    "approval.heldCallIsThisOne",
    "another one",
    () => withAnswer(retried(bash({ command: "make clean" })), { heldCall: bash({ command: "make" }) }),
  ],
  [
    "approval.editIsTheOneDecided",
    "edited call",
    () => withAnswer(approved({ edit: call("pay", { amount: 1 }) }), { editedCall: call("pay", { amount: 2 }) }),
  ],
  [
    "approval.editIsTheOneDecided",
    "edited call",
    () => withAnswer(approved({ edit: call("pay", { amount: 1 }) }), { editedCall: undefined }),
  ],
  ["approval.signedByPasskeys", "unknown_passkey", () => approved({ signer: new SoftwareAuthenticator() })],
  ["approval.signedByPasskeys", "lacks the signature", () => ({ ...approved(), approvalEvidence: [] })],
  ["approval.enoughPeopleApprovedThisCall", "approval_mismatch", () => approved({ approved: call("pay", { a: 1 }) })],
  ["approval.enoughPeopleApprovedThisCall", "quorum_not_met", () => approved({ edit: call("pay", { amount: 600 }) })],
  ["approval.enoughPeopleApprovedThisCall", "quorum_not_met", () => approved({ decision: { approvals: [] } })],
  ["bindings.areThoseApproved", "binding_changed", () => pushing("b")],
  ["bindings.areThoseApproved", "binding_changed", () => pushing("b", { to: "other" })],
  ["approval.hasNotRunOut", "approval_late", () => ({ ...approved(), now: Date.now() + 2 * HOUR })],
];

test.each(SPOILT)("%s refuses: %s", async (_check, cause, spoil) => {
  const { code, message } = await authorise(spoil()).catch((error) => error);
  expect(`${code} ${message}`).toContain(cause);
});

test("the service's clock is believed for five minutes, and no further", async () => {
  const expired = (agoMs) => {
    const compiled = compileMandate(readMandate({ ...MANDATE, expiresAt: isoTime(Date.now() - agoMs) }));
    const backdated = allowed({ decision: { time: isoTime(Date.now() - agoMs - 1000) } });
    return authorise({ ...backdated, mandate: { ...mandate, compiled } });
  };
  expect(await expired(60_000)).toHaveProperty("permission");
  await expect(expired(HOUR)).rejects.toMatchObject({ code: "not_authorised" });
});

const FOLDER = new URL("../src/authorise/", import.meta.url);
const sourceOf = (file) => readFileSync(new URL(file, FOLDER), "utf8");

test("every check in the list has a test", () => {
  const listed = sourceOf("authorise.ts").match(/\b(?:receipt|mandate|approval|bindings)\.\w+(?=\()/g);
  const tested = SPOILT.map(([check]) => check);
  expect(listed.filter((check) => !tested.includes(check))).toEqual(["mandate.evaluateHere"]);
});

test("the folder imports nothing that does I/O, and reads no clock", () => {
  for (const source of readdirSync(FOLDER).map(sourceOf)) {
    for (const [, from] of source.matchAll(/from "(.+)"/g))
      expect(from).toMatch(/^\.\/|^@sayso\/(protocol|mandate|verify)/);
    expect(source).not.toMatch(/Date\.now|new Date|process\.|fetch\(/);
  }
});
