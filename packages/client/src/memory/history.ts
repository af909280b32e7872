import { type Checkpoint, restoredAtOf, type TreeHead } from "@sayso/verify/log";
import type { KnownHistory, MandateVersion } from "../authorise/case.ts";
import type { Notes } from "./notes.ts";

const SAVE_EVERY_MS = 1000;

const RESTORE = /^restore\.(\d+)\.([0-9a-f]{64})$/;
const MANDATE = /^mandate\.(\d+)\.(\d+)\.([0-9a-f]{64})$/;
const CHECKPOINT = /^checkpoint\.(\d+)\.(\d+)\.([0-9a-f]{64})\.(\d+)$/;

/** The history that this machine knew at one moment. */
export interface HistorySnapshot extends KnownHistory {
  /** Counts acknowledged restores. Each starts the other facts afresh. */
  readonly era: number;
  /** `note` is its signed checkpoint, if this process received it. */
  readonly head?: TreeHead & { note?: string };
}

/** Only ever moves forward, whatever order processes write in: the newest of each kind of note counts. */
export class History {
  private readonly notes: Notes;
  private newest: HistorySnapshot = { era: 0 };
  private savedHead: HistorySnapshot["head"];
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(notes: Notes) {
    this.notes = notes;
  }

  /** Takes in what other processes have noted. */
  current(names: string[] = this.notes.names()): HistorySnapshot {
    for (const name of names) {
      const era = Number(RESTORE.exec(name)?.[1] ?? 0);
      if (era > this.newest.era) this.newest = { era };
    }
    for (const name of names) {
      const [, era, count, hash = "", time] = MANDATE.exec(name) ?? CHECKPOINT.exec(name) ?? [];
      if (Number(era) !== this.newest.era) continue;
      if (time === undefined) this.raiseMandate({ version: Number(count), hash });
      else if (Number(count) > (this.newest.head?.size ?? 0)) {
        this.savedHead = { size: Number(count), root: Buffer.from(hash, "hex") };
        this.newest = { ...this.newest, head: this.savedHead };
      }
    }
    return this.newest;
  }

  /** `note` is a signed checkpoint of a log that holds the mandate. */
  sawMandate(from: HistorySnapshot, { version, hash }: MandateVersion, note?: string): void {
    if (from.era !== this.newest.era || !this.raiseMandate({ version, hash })) return;
    this.notes.add(`mandate.${from.era}.${version}.${hash}`, note);
    this.removeOlder(MANDATE, version);
  }

  /** `head` is proved to continue `from`. If another call has moved on from there, that call's checkpoint stays. */
  sawCheckpoint(from: HistorySnapshot, head: Checkpoint): void {
    if (from.era !== this.newest.era || from.head !== this.newest.head || head.size === from.head?.size) return;
    this.newest = { ...this.newest, head };
    if (this.saveTimer) return;
    this.save();
    this.saveTimer = setTimeout(() => {
      this.saveTimer = undefined;
      this.save();
    }, SAVE_EVERY_MS).unref();
  }

  /** Proof, in the service's own signature, of how far its log went. */
  signedCheckpoints(): string[] {
    this.save();
    return [...this.textsOf(CHECKPOINT), ...this.textsOf(MANDATE)];
  }

  /** The newest restore in the history that this machine has seen, as the log dates it, or 0. */
  lastRestoredAt(): number {
    this.save();
    const seen = this.textsOf(this.newest.head ? CHECKPOINT : MANDATE).map(restoredAtOf);
    return Math.max(0, ...seen, ...this.textsOf(RESTORE).map((time) => Date.parse(time) || 0));
  }

  hasUsedRestore(hash: string): boolean {
    return this.notes.names().some((name) => RESTORE.exec(name)?.[2] === hash);
  }

  goBack(restoreHash: string, head: TreeHead, restoredAt: string): void {
    this.newest = { era: this.newest.era + 1, head };
    this.notes.add(`restore.${this.newest.era}.${restoreHash}`, restoredAt);
    this.save();
  }

  save(): void {
    const { era, head } = this.newest;
    if (!head || head === this.savedHead) return;
    this.savedHead = head;
    // Only the first release reads the time.
    this.notes.add(`checkpoint.${era}.${head.size}.${Buffer.from(head.root).toString("hex")}.${Date.now()}`, head.note);
    this.removeOlder(CHECKPOINT, head.size);
  }

  private textsOf(kind: RegExp): string[] {
    const names = this.notes.names().filter((name) => Number(kind.exec(name)?.[1]) === this.newest.era);
    return names.flatMap((name) => this.notes.read(name) || []);
  }

  private raiseMandate(mandate: MandateVersion): boolean {
    if (mandate.version <= (this.newest.mandate?.version ?? 0)) return false;
    this.newest = { ...this.newest, mandate };
    return true;
  }

  private removeOlder(kind: RegExp, newest: number): void {
    for (const name of this.notes.names()) {
      const [, era, count] = kind.exec(name)?.map(Number) ?? [];
      if (era === undefined || count === undefined) continue;
      if (era < this.newest.era || (era === this.newest.era && count < newest)) this.notes.remove(name);
    }
  }
}
