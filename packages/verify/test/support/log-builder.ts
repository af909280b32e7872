import { generateKeyPairSync, sign } from "node:crypto";
import {
  canonicalJson,
  challengeOf,
  encodeBytes,
  fingerprintOf,
  hashCall,
  isoTime,
  randomId,
  randomToken,
  sha256Hex,
} from "@sayso/protocol";
import { SoftwareAuthenticator } from "@sayso/testkit/authenticator";
import { encodeProof, formatReceipt, leafHash, logKeyOf, signCheckpoint } from "../../src/log/index.ts";
import { MemoryTree } from "./memory-tree.ts";

export const ORIGIN = "https://sayso.example";
export const AGENT = "agt_00000000000000000000000a";
export const OTHER_AGENT = "agt_00000000000000000000000b";
export const HOUR = 3_600_000;

export function newPerson(name, algorithm?, id = randomId("per")) {
  const authenticator = new SoftwareAuthenticator(algorithm);
  const { publicKey } = authenticator;
  const passkey = { id: authenticator.id, algorithm: authenticator.algorithm, publicKey, personId: id, origin: ORIGIN };
  return { id, name, authenticator, passkey };
}

export function newLogKey(name = "sayso.example/log") {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = logKeyOf(name, publicKey.export({ format: "der", type: "spki" }).subarray(-32));
  return { key, sign: (data) => sign(null, data, privateKey) };
}

/** A service that holds the log key and writes whatever it is told to, true or not. It evaluates nothing. */
export class LogBuilder {
  now = Date.parse("2027-01-04T09:00:00.000Z");
  signer = newLogKey();
  tree = new MemoryTree();
  records = [];
  mandates = new Map();
  versions = new Map();
  fingerprint = null;

  constructor(algorithm?) {
    this.found(newPerson("Owner", algorithm));
  }

  found(owner) {
    this.owner = owner;
    this.root = { logKey: this.signer.key.text, passkey: owner.passkey };
    this.append({ type: "root", root: this.root, personName: owner.name, replaces: this.fingerprint });
    this.fingerprint = fingerprintOf(this.root);
    this.mandates.clear();
  }

  append(fields, attached = {}) {
    this.now += 1000;
    const entry = { v: 1, time: isoTime(this.now), ...fields };
    const text = canonicalJson(entry);
    this.tree.append(leafHash(text));
    return this.records.push({ entry, text, attached }) - 1;
  }

  /** Gives the statement's hash. `envelope` and `assert` are there to spoil it. */
  sign(type, content, { by = this.owner, envelope = {}, assert } = {}) {
    const times = { issuedAt: isoTime(this.now), expiresAt: isoTime(this.now + 600_000) };
    const { fingerprint } = this;
    const common = { v: 1, fingerprint, origin: ORIGIN, nonce: randomToken(), ...times };
    const statement = canonicalJson({ ...common, type, content, ...envelope });
    const challenge = challengeOf(statement);
    const assertion = assert ? assert(challenge, by.authenticator) : by.authenticator.assert(challenge, ORIGIN);
    this.append({ type: "statement", statement, assertion });
    return sha256Hex(statement);
  }

  invite(name, role, agentIds = [], options?) {
    const person = newPerson(name);
    this.sign("passkey", { passkey: person.passkey, newPerson: { name, grant: { role, agentIds } } }, options);
    return person;
  }

  mandate(rules, { agentId = AGENT, version = (this.versions.get(agentId) ?? 0) + 1, language, ...options } = {}) {
    const mandate = { language, name: "Support", default: "hold", rules };
    const hash = this.sign("mandate", { agentId, agentName: "support-bot", version, mandate }, options);
    this.mandates.set(agentId, hash);
    this.versions.set(agentId, version);
    return hash;
  }

  judgement(call, rules, agentId = AGENT) {
    return { agentId, callHash: hashCall(call).hash, mandate: this.mandates.get(agentId) ?? null, rules, evaluator: 1 };
  }

  decide(call, verdict, rules, fields = {}, attached = { call }) {
    const decided = { type: "decision", nonce: randomToken(), verdict, cause: "mandate" };
    return this.append({ ...this.judgement(call, rules, fields.agentId), ...decided, ...fields }, attached);
  }

  hold(call, rules = [], fields = {}) {
    const held = {
      type: "hold",
      requestId: randomId("req"),
      approvalsNeeded: 1,
      expiresAt: isoTime(this.now + 24 * HOUR),
    };
    const entry = { ...this.judgement(call, rules), ...held, ...fields };
    this.append(entry, { call });
    return { id: entry.requestId, agentId: entry.agentId, callHash: entry.callHash, call, rules };
  }

  approve({ id, agentId, callHash }, { edit, usableForSeconds = 3600, ...options } = {}) {
    const requests = [{ id, agentId, callHash, editedCallHash: edit && hashCall(edit).hash }];
    return this.sign("approval", { requests, usableForSeconds }, options);
  }

  use({ id, agentId, call, rules }, approvals, edit?) {
    const fields = {
      agentId,
      cause: "approval",
      requestId: id,
      approvals,
      editedCallHash: edit && hashCall(edit).hash,
    };
    return this.decide(call, "allow", rules, fields, { call, editedCall: edit });
  }

  /** Takes the calls off these entries, whether or not the scope covers them. */
  erase(scope, indexes) {
    const erasedBy = this.append({ type: "erasure", by: this.owner.id, scope });
    for (const index of indexes) this.records[index].attached = { erasedBy };
  }

  checkpoint(size = this.tree.size) {
    return signCheckpoint(this.tree.head(size), this.signer.key, this.signer.sign);
  }

  lines() {
    const entries = this.records.map(({ entry, text, attached }, index) => {
      return canonicalJson({ index, leaf: encodeBytes(leafHash(text), "base64"), entry, ...attached });
    });
    return [...entries, canonicalJson({ v: 1, format: "sayso-export", checkpoint: this.checkpoint() })];
  }

  export(lines = this.lines()) {
    return `${lines.join("\n")}\n`;
  }

  evidence(indexes = [...this.records.keys()]) {
    const entries = indexes.map((index) => {
      const { text, attached } = this.records[index];
      const proof = encodeProof(this.tree.prover().inclusion(index));
      return { index, entry: text, proof, call: attached.call, editedCall: attached.editedCall };
    });
    return { v: 1, format: "sayso-evidence", checkpoint: this.checkpoint(), entries };
  }

  receipt(index) {
    const proof = this.tree.prover().inclusion(index);
    return formatReceipt({ entry: this.records[index].text, index, proof, checkpoint: this.checkpoint() });
  }
}
