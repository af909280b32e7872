import { SaysoError } from "@sayso/protocol";

interface QuotaLimits {
  /** For each holder. */
  count: number;
  bytes: number;
  /** For all holders together. A small share is never refused on this account, so that ordinary calls go on. */
  totalBytes: number;
}

/** A part of a quota, held until it is released. */
export interface Share {
  /** Throws `rate_limited` if there is no room to grow. */
  resize(bytes: number): void;
  release(): void;
}

const LARGEST_SMALL_SHARE = 32 * 1024;

/** Bounds the memory that messages of one kind take, for each sender and in all. */
export class Quota {
  private readonly what: string;
  private readonly limits: QuotaLimits;
  private readonly holders = new Map<string, { count: number; bytes: number }>();
  private totalBytes = 0;

  constructor(what: string, limits: QuotaLimits) {
    this.what = what;
    this.limits = limits;
  }

  /** Throws `rate_limited` if there is no room. */
  take(holder: string, bytes: number): Share {
    const held = this.holders.get(holder) ?? { count: 0, bytes: 0 };
    if (held.count >= this.limits.count) throw this.atOwnLimit();
    let size: number | undefined = 0;
    const resize = (wanted: number): void => {
      if (size === undefined) return;
      const growth = wanted - size;
      if (growth > 0) this.requireRoom(held.bytes, growth, wanted);
      held.bytes += growth;
      this.totalBytes += growth;
      size = wanted;
    };
    const release = (): void => {
      if (size === undefined) return;
      resize(0);
      size = undefined;
      if (--held.count === 0) this.holders.delete(holder);
    };
    resize(bytes);
    if (held.count++ === 0) this.holders.set(holder, held);
    return { resize, release };
  }

  private requireRoom(heldBytes: number, growth: number, wanted: number): void {
    if (heldBytes + growth > this.limits.bytes) throw this.atOwnLimit();
    if (wanted > LARGEST_SMALL_SHARE && this.totalBytes + growth > this.limits.totalBytes) {
      throw new SaysoError("rate_limited", `The service has no room for more large ${this.what}. Try again shortly.`);
    }
  }

  private atOwnLimit(): SaysoError {
    const { count, bytes } = this.limits;
    const limit = `${count} ${this.what}, or ${bytes / 2 ** 20} MiB of them`;
    return new SaysoError("rate_limited", `This sender is at the limit of ${limit}.`);
  }
}
