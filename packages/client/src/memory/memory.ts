import { join } from "node:path";
import { EVALUATOR_VERSION } from "@sayso/mandate";
import { type AgentKey, LIMITS, sha256Hex } from "@sayso/protocol";
import { History } from "./history.ts";
import { Notes } from "./notes.ts";

const DAY_MS = 24 * 3600 * 1000;
const UNANSWERED = /^unanswered\.(\d+)\.([0-9a-f]{64})\.([\w-]+)$/;
const UNANSWERED_KEPT_MS = 4 * 60_000;

/** What one agent's clients on this machine remember. The `v1` in the path is the version of this layout. */
export class Memory {
  readonly notes: Notes;
  readonly history: History;
  /** Texts whose signatures were verified and that this evaluator can read, each named by its hash. */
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
    this.verified = new Notes(join(folder, `verified.${EVALUATOR_VERSION}`), warnOnce);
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
  useApproval(statementHash: string, requestId: string, signedBy: number): boolean {
    const keptMs = LIMITS.longestApprovalSeconds * 1000 + 90 * DAY_MS;
    for (const name of this.used.names()) {
      if (Number.parseInt(name, 10) + keptMs < Date.now()) this.used.remove(name);
    }
    return this.used.add(`${signedBy}.${statementHash}.${requestId}`);
  }

  /** The service may have spent an approval on this nonce, in a reply that never came. */
  leaveUnanswered(question: string, nonce: string): void {
    this.notes.add(`unanswered.${Date.now()}.${question}.${nonce}`);
  }

  /** Hands the nonce to one retry only. */
  takeUnanswered(names: string[], question: () => string): string | undefined {
    for (const name of names) {
      const [, time, asked, nonce] = UNANSWERED.exec(name) ?? [];
      if (!nonce) continue;
      if (Math.abs(Date.now() - Number(time)) > UNANSWERED_KEPT_MS) this.notes.remove(name);
      else if (asked === question() && this.notes.remove(name)) return nonce;
    }
    return undefined;
  }
}
