import { compileMandate, readMandate } from "@sayso/mandate";
import {
  type AgentKey,
  agentsNamedIn,
  canonicalJson,
  type Evidence,
  fingerprintOf,
  parseEntry,
  parseStatement,
  SaysoError,
  sha256Hex,
  type Trust,
  type TrustRoot,
} from "@sayso/protocol";
import { type VerifiedStatement, verifyAuthority } from "@sayso/verify";
import { type LogKey, parseLogKey } from "@sayso/verify/log";
import type { SignedMandate } from "../authorise/case.ts";
import { notAuthorised } from "../authorise/distrust.ts";
import type { HistorySnapshot } from "../memory/history.ts";
import type { Memory } from "../memory/memory.ts";
import type { Service } from "../service/service.ts";

/** Fetches what can be traced to the fingerprint in the agent's key, and keeps it: the log's key, and mandates. */
export class Signatures {
  private readonly key: AgentKey;
  private readonly service: Service;
  private readonly memory: Memory;
  private knownLogKey: LogKey | undefined;
  private lastMandate: SignedMandate | undefined;

  constructor(key: AgentKey, service: Service, memory: Memory) {
    this.key = key;
    this.service = service;
    this.memory = memory;
  }

  async logKey(signal?: AbortSignal): Promise<LogKey> {
    if (this.knownLogKey) return this.knownLogKey;
    const kept = this.memory.recall(this.key.fingerprint);
    const root: TrustRoot = kept ? JSON.parse(kept) : this.rootIn(await this.service.trust(signal));
    this.knownLogKey ??= parseLogKey(root.logKey);
    return this.knownLogKey;
  }

  rootIn({ root }: Trust): TrustRoot {
    if (!root || fingerprintOf(root) !== this.key.fingerprint) {
      const message = `The service at ${this.service.url} is not the one that made this agent's key.`;
      throw new SaysoError("fingerprint_mismatch", message);
    }
    this.keepRoot(root);
    return root;
  }

  /** Not yet verified. */
  evidence(hash: string, signal?: AbortSignal): Promise<Evidence> {
    return this.service.evidence(hash, signal).catch((error: SaysoError) => {
      throw error.code === "not_found" ? notAuthorised("it names a signature that it cannot show") : error;
    });
  }

  async statement(hash: string, signal?: AbortSignal): Promise<VerifiedStatement & { text: string; note: string }> {
    const evidence = await this.evidence(hash, signal);
    const { root, statements, checkpoint } = await verifyAuthority(evidence, this.key.fingerprint);
    this.keepRoot(root);
    const verified = statements.get(hash);
    const entry = verified && parseEntry(evidence.entries.find(({ index }) => index === verified.index)?.entry ?? "");
    if (!verified || entry?.type !== "statement" || sha256Hex(entry.statement) !== hash) {
      throw notAuthorised("its evidence lacks the signature that it names");
    }
    return { ...verified, text: entry.statement, note: checkpoint.note };
  }

  /** Without the network: `undefined` unless it was verified before. */
  keptMandate(hash: string): SignedMandate | undefined {
    if (this.lastMandate?.hash === hash) return this.lastMandate;
    const text = this.memory.recall(hash);
    return text === undefined ? undefined : this.openMandate(hash, text);
  }

  /** Also notes that this machine has seen it, if it is the agent's newest. */
  async mandate(hash: string | null, known: HistorySnapshot, signal?: AbortSignal): Promise<SignedMandate | null> {
    if (hash === null) return null;
    let mandate = this.keptMandate(hash);
    let note: string | undefined;
    if (!mandate) {
      const fetched = await this.statement(hash, signal);
      mandate = this.keptMandate(hash) ?? this.openMandate(hash, fetched.text);
      note = fetched.note;
      this.memory.keep(fetched.text);
    }
    this.memory.history.sawMandate(known, mandate, note);
    return mandate;
  }

  private openMandate(hash: string, text: string): SignedMandate {
    const { type, content } = parseStatement(text);
    const named = type === "mandate" && agentsNamedIn(content).find(({ agentId }) => agentId === this.key.agentId);
    if (!named) {
      throw notAuthorised("the mandate that it names was not signed for this agent");
    }
    const { version, agentId } = named;
    this.lastMandate = { hash, version, agentId, compiled: compileMandate(readMandate(content.mandate)) };
    return this.lastMandate;
  }

  /** This text's hash is the fingerprint. */
  private keepRoot({ logKey, passkey }: TrustRoot): void {
    this.memory.keep(canonicalJson({ v: 1, logKey, passkey }));
  }
}
