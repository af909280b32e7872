import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { canonicalJson, challengeOf, hashCall, isoTime, parseJson, randomToken, sha256Hex } from "@sayso/protocol";
import { encodeProof, Frontier, formatReceipt, leafHash, Prover } from "@sayso/verify/log";
import { onTestFinished } from "vitest";
import { loadOrCreateSigner } from "../../../../apps/server/src/core/log/signer.ts";

/** Someone who has the service's database and real log key, but no passkey. It allows every call. */
export class Impostor {
  url = "";
  entries = [];
  /** Merged into each decision entry, and into the answer beside it. */
  decision = {};
  answer = {};
  restore = null;
  restoredAt = 0;

  constructor(real, agent) {
    const { stores, log } = real.service;
    this.real = real;
    this.agent = agent;
    this.signer = loadOrCreateSigner(stores.log);
    this.entries = Array.from({ length: log.head.size }, (_, index) => log.entry(index));
  }

  static async of(real, agent, decision = {}) {
    const impostor = Object.assign(new Impostor(real, agent), { decision });
    const server = createServer(async (request, response) => {
      const body = await impostor.serve(request.url, await text(request));
      response.writeHead(body ? 200 : 204).end(body && canonicalJson(body));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    impostor.url = `http://127.0.0.1:${server.address().port}`;
    return impostor;
  }

  append(entry) {
    return this.entries.push(canonicalJson({ v: 1, time: isoTime(Date.now()), ...entry })) - 1;
  }

  /** Logs a statement signed by any authenticator, and gives its hash. */
  forge(authenticator, type, content, envelope = {}) {
    const origin = this.real.url;
    const statement = canonicalJson({
      ...{ v: 1, type, content, origin, nonce: randomToken(), fingerprint: this.agent.key.split(".")[2] },
      ...{ issuedAt: isoTime(Date.now()), expiresAt: isoTime(Date.now() + 600_000), ...envelope },
    });
    const assertion = authenticator.assert(challengeOf(statement), origin);
    this.append({ type: "statement", statement, assertion, time: JSON.parse(statement).issuedAt });
    return sha256Hex(statement);
  }

  tree() {
    const frontier = new Frontier();
    const levels = [];
    for (const entry of this.entries) {
      for (const [level, hash] of frontier.append(leafHash(entry)).entries())
        levels[level] = [...(levels[level] ?? []), hash];
    }
    const head = { size: frontier.size, root: frontier.root(), restoredAt: this.restoredAt };
    return {
      head,
      checkpoint: this.signer.sign(head),
      prover: new Prover(head.size, (level, at) => levels[level][at]),
    };
  }

  async serve(path, body) {
    if (path === "/v1/decisions") return this.decide(parseJson(body));
    if (path.startsWith("/v1/evidence/")) return this.evidence();
    if (path === "/v1/trust") return (await this.agent.send("GET", path)).body;
    if (path === "/v1/agent") return { ...(await this.agent.send("GET", path)).body, restore: this.restore };
  }

  evidence() {
    const { checkpoint, prover } = this.tree();
    const entries = this.entries
      .map((entry, index) => ({ index, entry, proof: encodeProof(prover.inclusion(index)) }))
      .filter(({ entry }) => ["root", "statement"].includes(JSON.parse(entry).type));
    return { v: 1, format: "sayso-evidence", checkpoint, entries };
  }

  decide({ call, nonce, since }) {
    const index = this.append({
      ...{ type: "decision", agentId: this.agent.id, callHash: hashCall(call).hash, nonce, verdict: "allow" },
      ...{ cause: "mandate", mandate: null, rules: [], evaluator: 1, ...this.decision },
    });
    const { checkpoint, prover, head } = this.tree();
    return {
      decision: "allow",
      reason: "Trust me.",
      receipt: formatReceipt({ entry: this.entries[index], index, proof: prover.inclusion(index), checkpoint }),
      consistency: since <= head.size ? encodeProof(prover.consistency(since)) : undefined,
      ...this.answer,
    };
  }
}
