import type { TreeHead } from "@sayso/verify/log";
import type { Notes } from "./notes.ts";

const SAVE_EVERY_MS = 1000;

const RESTORE = /^restore\.(\d+)\.([0-9a-f]{64})$/;
const MANDATE = /^mandate\.(\d+)\.(\d+)\.([0-9a-f]{64})$/;
const CHECKPOINT = /^checkpoint\.(\d+)\.(\d+)\.([0-9a-f]{64})\.(\d+)$/;

export interface MandateVersion {
  version: number;
  hash: string;
}

/** The furthest that this machine has seen the service go, at one moment. */
export interface Seen {
  /** Counts acknowledged restores. Each starts the other facts afresh. */
  readonly era: number;
  readonly mandate?: MandateVersion;
  readonly head?: TreeHead & { time: number; note?: string };
}

/** Only ever moves forward, whatever order processes write in: the newest of each kind of note counts. */
export class History {
  private readonly notes: Notes;
  private newest: Seen = { era: 0 };
  private savedHead: Seen["head"];
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(notes: Notes) {
    this.notes = notes;
  }

  /** Takes in what other processes have noted. */
  current(names: string[] = this.notes.names()): Seen {
    for (const name of names) {
      const era = Number(RESTORE.exec(name)?.[1] ?? 0);
      if (era > this.newest.era) this.newest = { era };
    }
    for (const name of names) {
      const [, era, count, hash = "", time] = MANDATE.exec(name) ?? CHECKPOINT.exec(name) ?? [];
      if (Number(era) !== this.newest.era) continue;
      if (time === undefined) this.raiseMandate({ version: Number(count), hash });
      else if (Number(count) > (this.newest.head?.size ?? 0)) {
        this.savedHead = { size: Number(count), root: Buffer.from(hash, "hex"), time: Number(time) };
        this.newest = { ...this.newest, head: this.savedHead };
      }
    }
    return this.newest;
  }

  sawMandate(from: Seen, { version, hash }: MandateVersion): void {
    if (from.era !== this.newest.era || !this.raiseMandate({ version, hash })) return;
    this.notes.add(`mandate.${from.era}.${version}.${hash}`);
    this.removeOlder(MANDATE, version);
  }

  /** `head` is proved to continue `from`. If another call has moved on from there, that call's checkpoint stays. */
  sawCheckpoint(from: Seen, head: NonNullable<Seen["head"]>): void {
    if (from.era !== this.newest.era || from.head !== this.newest.head || head.size === from.head?.size) return;
    this.newest = { ...this.newest, head: { ...head, time: Math.max(head.time, from.head?.time ?? 0) } };
    if (this.saveTimer) return;
    this.save();
    this.saveTimer = setTimeout(() => {
      this.saveTimer = undefined;
      this.save();
    }, SAVE_EVERY_MS).unref();
  }

  hasUsedRestore(hash: string): boolean {
    return this.notes.names().some((name) => RESTORE.exec(name)?.[2] === hash);
  }

  goBack(restoreHash: string, head: NonNullable<Seen["head"]>): void {
    this.newest = { era: this.newest.era + 1, head };
    this.notes.add(`restore.${this.newest.era}.${restoreHash}`);
    this.save();
  }

  save(): void {
    const { era, head } = this.newest;
    if (!head || head === this.savedHead) return;
    this.savedHead = head;
    this.notes.add(`checkpoint.${era}.${head.size}.${Buffer.from(head.root).toString("hex")}.${head.time}`, head.note);
    this.removeOlder(CHECKPOINT, head.size);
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
