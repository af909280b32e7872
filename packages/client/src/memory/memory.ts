import { join } from "node:path";
import { type AgentKey, LIMITS, sha256Hex } from "@sayso/protocol";
import type { VerifiedStatement } from "@sayso/verify";
import { History } from "./history.ts";
import { Notes } from "./notes.ts";

const DAY_MS = 24 * 3600 * 1000;
const UNANSWERED = /^unanswered\.(\d+)\.([0-9a-f]{64})\.([\w-]+)$/;
const MOST_UNANSWERED = 256;

/** What one agent's clients on this machine remember. The `v1` in the path is the version of this layout. */
export class Memory {
  readonly notes: Notes;
  readonly history: History;
  /** Texts whose signatures were verified, each named by its hash. */
  private readonly verified: Notes;
  private readonly used: Notes;

  constructor(stateFolder: string, { fingerprint, agentId }: AgentKey) {
    const folder = join(stateFolder, "v1", fingerprint, agentId);
    let warned = false;
    const warnOnce = (code: string | undefined): void => {
      const consequence = "so it cannot notice a rollback between runs. Set XDG_STATE_HOME to a writable folder.";
      if (!warned) process.emitWarning(`Sayso cannot write to ${stateFolder} (${code}), ${consequence}`);
      warned = true;
    };
    this.notes = new Notes(folder, warnOnce);
    this.history = new History(this.notes);
    // The first release reads whatever is in `verified.1` as language 1, and may share this folder.
    this.verified = new Notes(join(folder, "verified.2"), warnOnce);
    this.used = new Notes(join(folder, "used"), warnOnce);
  }

  recall(hash: string): string | undefined {
    const text = this.verified.read(hash);
    return text !== undefined && sha256Hex(text) === hash ? text : undefined;
  }

  keep(text: string): void {
    const hash = sha256Hex(text);
    if (this.recall(hash) !== undefined) return;
    this.verified.remove(hash);
    this.verified.add(hash, text);
  }

  /** False if it was used before. The note outlasts the approval, which is judged by this machine's clock. */
  useApproval({ hash, statement }: VerifiedStatement, requestId: string): boolean {
    const keptMs = LIMITS.longestApprovalSeconds * 1000 + 90 * DAY_MS;
    for (const name of this.used.names()) {
      if (Number.parseInt(name, 10) + keptMs < Date.now()) this.used.remove(name);
    }
    return this.used.add(`${Date.parse(statement.expiresAt)}.${hash}.${requestId}`);
  }

  /** The service may have spent an approval on this nonce, in a reply that never came. */
  leaveUnanswered(question: string, nonce: string): void {
    this.notes.add(`unanswered.${Date.now()}.${question}.${nonce}`);
    const newestFirst = this.notes
      .names()
      .filter((name) => UNANSWERED.test(name))
      .sort()
      .reverse();
    for (const name of newestFirst.slice(MOST_UNANSWERED)) this.notes.remove(name);
  }

  /** Hands the nonce to one retry only, for as long as any approval can last. */
  takeUnanswered(names: string[], question: () => string): string | undefined {
    for (const name of names) {
      const [, time, asked, nonce] = UNANSWERED.exec(name) ?? [];
      if (!nonce) continue;
      if (Date.now() - Number(time) > LIMITS.longestApprovalSeconds * 1000) this.notes.remove(name);
      else if (asked === question() && this.notes.remove(name)) return nonce;
    }
    return undefined;
  }
}
