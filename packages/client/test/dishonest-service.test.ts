import { encodeBytes, hashCall, isoTime, randomId } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { SoftwareAuthenticator, scratchFolder } from "@sayso/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { call, gateFor, MANDATE, newAgent, PATIENT } from "./support/gates.ts";
import { Impostor } from "./support/impostor.ts";

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() => service.stop());

const EVERYTHING = { name: "Everything", rules: [{ id: "all", effect: "allow", tool: "*" }] };
const HOUR = 3600_000;
const signedAt = (time) => ({ issuedAt: isoTime(time), expiresAt: isoTime(time + 600_000) });

async function setUp(...mandates) {
  const agent = await newAgent(owner, null);
  const hashes = [];
  for (const mandate of mandates.length > 0 ? mandates : [MANDATE])
    hashes.push((await owner.signMandate(agent.id, mandate)).hash);
  const impostor = await Impostor.of(service, agent, { mandate: hashes.at(-1) });
  const stateFolder = scratchFolder();
  /** Each call is a new process, with only the state folder to remember by. */
  const ask = (input) => gateFor(agent, { url: impostor.url, stateFolder }).ask(input, PATIENT);
  const approve = (authenticator, input, { edit, agentId = agent.id, envelope } = {}) => {
    const request = {
      id: randomId("req"),
      agentId,
      callHash: hashCall(input).hash,
      editedCallHash: edit && hashCall(edit).hash,
    };
    const hash = impostor.forge(authenticator, "approval", { requests: [request], usableForSeconds: 3600 }, envelope);
    Object.assign(impostor.decision, {
      cause: "approval",
      requestId: request.id,
      approvals: [hash],
      editedCallHash: request.editedCallHash,
    });
    impostor.answer = { editedCall: edit };
  };
  return { agent, impostor, hashes, ask, approve };
}

const refused = (code, text = "") => ({ run: false, code, message: expect.stringContaining(text) });

describe("law 4: a service that holds the real log key cannot make a call run", () => {
  test("it is believed only where a passkey backs it", async () => {
    const { ask, approve } = await setUp();
    expect(await ask(call("read"))).toMatchObject({ run: true });
    approve(owner.authenticator, call("pay"), { edit: call("pay", { amount: 1 }) });
    expect(await ask(call("pay"))).toMatchObject({ run: true, arguments: { amount: 1 } });
  });

  test("it allows a denied call, or a held one", async () => {
    const { ask, impostor } = await setUp();
    for (const tool of ["erase", "pay"])
      expect(await ask(call(tool))).toMatchObject(refused("not_authorised", "does not allow"));
    impostor.decision.cause = "frozen";
    expect(await ask(call("read"))).toMatchObject(refused("not_authorised"));
  });

  test("it invents an approval", async () => {
    const { ask, approve, impostor, hashes } = await setUp();
    for (const approvals of [undefined, [], ["a".repeat(64)], hashes]) {
      Object.assign(impostor.decision, { cause: "approval", requestId: randomId("req"), approvals });
      expect(await ask(call("pay"))).toMatchObject({ run: false });
    }
    approve(Object.assign(new SoftwareAuthenticator(), { id: owner.authenticator.id }), call("pay"));
    expect(await ask(call("pay"))).toMatchObject(refused("bad_passkey_signature"));
  });

  test("it adds its own passkey", async () => {
    const { ask, approve, impostor, agent } = await setUp();
    const own = new SoftwareAuthenticator();
    const { id, algorithm, publicKey } = own;
    impostor.forge(own, "passkey", { passkey: { id, algorithm, publicKey, personId: owner.id, origin: service.url } });
    impostor.decision.mandate = impostor.forge(own, "mandate", {
      agentId: agent.id,
      agentName: "A",
      version: 2,
      mandate: EVERYTHING,
    });
    expect(await ask(call("erase"))).toMatchObject(refused("unknown_passkey"));
    approve(own, call("pay"));
    impostor.decision.mandate = null;
    expect(await ask(call("pay"))).toMatchObject(refused("unknown_passkey"));
  });

  test("it swaps in another agent's mandate", async () => {
    const [generous] = (await setUp(EVERYTHING)).hashes;
    const { ask, impostor } = await setUp();
    impostor.decision.mandate = generous;
    expect(await ask(call("erase"))).toMatchObject(refused("not_authorised", "not signed for this agent"));
  });

  test("it swaps in a mandate that was signed for several other agents", async () => {
    const agentIds = [(await newAgent(owner, null)).id, (await newAgent(owner, null)).id];
    const { hash } = await owner.sign({ type: "mandate", agentIds, mandate: EVERYTHING });
    const { ask, impostor } = await setUp();
    impostor.decision.mandate = hash;
    expect(await ask(call("erase"))).toMatchObject(refused("not_authorised", "not signed for this agent"));
  });

  test("it offers an older mandate, or none", async () => {
    const { ask, approve, impostor, hashes } = await setUp(EVERYTHING, MANDATE);
    expect(await ask(call("read"))).toMatchObject({ run: true });
    impostor.decision.mandate = hashes[0];
    expect(await ask(call("erase"))).toMatchObject(refused("history_rewritten", "the older version 1"));
    approve(owner.authenticator, call("erase"));
    impostor.decision.mandate = null;
    expect(await ask(call("erase"))).toMatchObject(refused("history_rewritten", "none"));
  });

  test("it uses an approval of another call, agent or edit", async () => {
    const { ask, approve, impostor } = await setUp();
    approve(owner.authenticator, call("pay", { amount: 1 }));
    expect(await ask(call("pay", { amount: 2 }))).toMatchObject(refused("approval_mismatch"));
    approve(owner.authenticator, call("pay"), { agentId: randomId("agt") });
    expect(await ask(call("pay"))).toMatchObject(refused("approval_mismatch"));
    approve(owner.authenticator, call("pay"), { edit: call("pay", { amount: 1 }) });
    impostor.answer.editedCall = call("pay", { amount: 2 });
    expect(await ask(call("pay"))).toMatchObject(refused("not_authorised", "edited call"));
    impostor.decision.editedCallHash = hashCall(call("pay", { amount: 2 })).hash;
    expect(await ask(call("pay"))).toMatchObject(refused("approval_mismatch"));
    impostor.decision.editedCallHash = undefined;
    expect(await ask(call("pay"))).toMatchObject(refused("approval_mismatch"));
  });

  test("it counts one person as a quorum, of the call or of its edit", async () => {
    const { ask, approve, impostor } = await setUp();
    approve(owner.authenticator, call("launch"));
    impostor.decision.approvals.push(...impostor.decision.approvals);
    expect(await ask(call("launch"))).toMatchObject(refused("quorum_not_met"));
    impostor.decision.mandateRevoked = true;
    expect(await ask(call("launch"))).toMatchObject(refused("quorum_not_met"));
    approve(owner.authenticator, call("pay"), { edit: call("pay", { amount: 600 }) });
    expect(await ask(call("pay"))).toMatchObject(refused("quorum_not_met"));
  });

  test("it lets an approval override a deny rule", async () => {
    const { ask, approve } = await setUp();
    approve(owner.authenticator, call("erase"));
    expect(await ask(call("erase"))).toMatchObject(refused("not_authorised", "forbids"));
    approve(owner.authenticator, call("pay"), { edit: call("pay", { amount: 5000 }) });
    expect(await ask(call("pay"))).toMatchObject(refused("not_authorised", "forbids"));
  });

  test("it spends one approval twice", async () => {
    const { ask, approve } = await setUp();
    approve(owner.authenticator, call("pay"));
    const rulings = await Promise.all([1, 2, 3].map(() => ask(call("pay"))));
    expect(rulings.filter(({ run }) => run)).toHaveLength(1);
    expect(await ask(call("pay"))).toMatchObject(refused("approval_replayed"));
  });

  test("it backdates a decision, to revive an expired mandate or approval", async () => {
    const { ask, approve, impostor, agent } = await setUp();
    const then = Date.now() - 3 * HOUR;
    const mandate = { ...EVERYTHING, expiresAt: isoTime(then + HOUR) };
    const content = { agentId: agent.id, agentName: "A", version: 2, mandate };
    impostor.decision = {
      time: isoTime(then),
      mandate: impostor.forge(owner.authenticator, "mandate", content, signedAt(then)),
    };
    expect(await ask(call("read"))).toMatchObject(refused("not_authorised", "clock"));
    approve(owner.authenticator, call("pay"), { envelope: signedAt(then) });
    expect(await ask(call("pay"))).toMatchObject(refused("approval_late"));
  });
});

describe("a rewritten history", () => {
  async function rolledBack({ earlierRestore = 0 } = {}) {
    const parts = await setUp();
    const { impostor, ask } = parts;
    impostor.restoredAt = earlierRestore;
    const { size, root } = impostor.tree().head;
    const goBack = () => impostor.entries.splice(size);
    const acknowledge = (authenticator, { restoredAt = Date.now(), envelope } = {}) => {
      const content = { treeSize: size, treeRoot: encodeBytes(root, "base64"), restoredAt: isoTime(restoredAt) };
      impostor.restore = impostor.forge(authenticator, "restore", content, envelope);
    };
    for (const _ of [1, 2, 3]) expect(await ask(call("read"))).toMatchObject({ run: true });
    goBack();
    return { ...parts, goBack, acknowledge };
  }

  test("is refused as a rollback, and as a fork once the log has grown again", async () => {
    const { ask } = await rolledBack();
    for (const what of ["rolled back", "rolled back", "forked", "forked"]) {
      expect(await ask(call("read"))).toMatchObject(refused("history_rewritten", what));
    }
  });

  test("is accepted on an admin's signed acknowledgement, once", async () => {
    const { ask, acknowledge, impostor, goBack } = await rolledBack();
    acknowledge(owner.authenticator);
    for (const _ of [1, 2, 3]) expect(await ask(call("read"))).toMatchObject({ run: true });
    impostor.entries.push(goBack()[0]);
    expect(await ask(call("read"))).toMatchObject(refused("history_rewritten"));
  });

  test("is not accepted on the acknowledgement of a restore that the log had already shown", async () => {
    const earlierRestore = Date.now() - HOUR;
    for (const restoredAt of [earlierRestore, earlierRestore - HOUR]) {
      const { ask, acknowledge } = await rolledBack({ earlierRestore });
      acknowledge(owner.authenticator, { restoredAt });
      expect(await ask(call("read"))).toMatchObject(refused("history_rewritten"));
    }
  });

  test("is accepted by the log's order, although the acknowledgement is dated before what was seen", async () => {
    const { ask, acknowledge } = await rolledBack({ earlierRestore: Date.now() - 48 * HOUR });
    const then = Date.now() - 24 * HOUR;
    acknowledge(owner.authenticator, { restoredAt: then, envelope: signedAt(then) });
    expect(await ask(call("read"))).toMatchObject({ run: true });
  });

  test("is not accepted on the word of an approver or a stranger", async () => {
    const approver = await owner.invite("Approver", { role: "approver", agentIds: [] });
    for (const authenticator of [approver.authenticator, new SoftwareAuthenticator()]) {
      const { ask, acknowledge } = await rolledBack();
      acknowledge(authenticator);
      expect(await ask(call("read"))).toMatchObject({ run: false });
    }
  });
});
