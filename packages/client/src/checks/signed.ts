import { type CompiledMandate, compileMandate, type Mandate, readMandate } from "@sayso/mandate";
import {
  type AgentKey,
  canonicalJson,
  fingerprintOf,
  parseEntry,
  parseJson,
  parseStatement,
  SaysoError,
  type Statement,
  sha256Hex,
  type Trust,
  type TrustRoot,
} from "@sayso/protocol";
import { type VerifiedStatement, verifyAuthority } from "@sayso/verify";
import { type LogKey, parseLogKey } from "@sayso/verify/log";
import type { MandateVersion } from "../memory/history.ts";
import type { Memory } from "../memory/memory.ts";
import type { Service } from "../service/service.ts";

export interface SignedMandate extends MandateVersion {
  compiled: CompiledMandate;
}

export function notAuthorised(why: string): SaysoError {
  const advice = "Tell the owner: the service is faulty or has been tampered with.";
  return new SaysoError("not_authorised", `Sayso's answer cannot be trusted: ${why}. ${advice}`);
}

/** Whatever can be traced to the fingerprint in the agent's key, fetched once. */
export class Signed {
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

  async statement(hash: string, signal?: AbortSignal): Promise<VerifiedStatement & { text: string }> {
    const evidence = await this.service.evidence(hash, signal).catch((error: SaysoError) => {
      throw error.code === "not_found" ? notAuthorised("it names a signature that it cannot show") : error;
    });
    const { root, statements } = await verifyAuthority(evidence, this.key.fingerprint);
    this.keepRoot(root);
    const verified = statements.get(hash);
    const entry = verified && parseEntry(evidence.entries.find(({ index }) => index === verified.index)?.entry ?? "");
    if (!verified || entry?.type !== "statement" || sha256Hex(entry.statement) !== hash) {
      throw notAuthorised("its evidence lacks the signature that it names");
    }
    return { ...verified, text: entry.statement };
  }

  /** Without the network: `undefined` unless it was verified before. */
  keptMandate(hash: string): SignedMandate | undefined {
    if (this.lastMandate?.hash === hash) return this.lastMandate;
    const text = this.memory.recall(hash);
    // It was checked in full before it was kept, and a hook process would repeat that for every call.
    return text === undefined
      ? undefined
      : this.openMandate(hash, parseJson(text) as Statement, (kept) => kept as Mandate);
  }

  async mandate(hash: string, signal?: AbortSignal): Promise<SignedMandate> {
    const kept = this.keptMandate(hash);
    if (kept) return kept;
    const { text } = await this.statement(hash, signal);
    const mandate = this.keptMandate(hash) ?? this.openMandate(hash, parseStatement(text), readMandate);
    this.memory.keep(text);
    return mandate;
  }

  private openMandate(hash: string, { type, content }: Statement, read: typeof readMandate): SignedMandate {
    if (type !== "mandate" || content.agentId !== this.key.agentId) {
      throw notAuthorised("the mandate that it names was not signed for this agent");
    }
    this.lastMandate = {
      hash,
      version: content.version,
      compiled: compileMandate(read(content.mandate)),
    };
    return this.lastMandate;
  }

  /** This text's hash is the fingerprint. */
  private keepRoot({ logKey, passkey }: TrustRoot): void {
    this.memory.keep(canonicalJson({ v: 1, logKey, passkey }));
  }
}
