import { randomToken } from "@sayso/protocol";
import { LRUCache } from "lru-cache";

/** How long a challenge or a drafted statement can be signed. */
export const CEREMONY_MS = 10 * 60 * 1000;

/** Single-use WebAuthn challenges. They are kept in memory, so that a stranger's requests write nothing to disk. */
export class Challenges {
  private readonly open = new LRUCache<string, { purpose: string; expiresAt: number }>({ max: 20_000 });
  private readonly clock: () => number;

  constructor(clock: () => number) {
    this.clock = clock;
  }

  issue(purpose: string): string {
    const challenge = randomToken();
    this.open.set(challenge, { purpose, expiresAt: this.clock() + CEREMONY_MS });
    return challenge;
  }

  spend(challenge: string, purpose: string): boolean {
    const issued = this.open.get(challenge);
    this.open.delete(challenge);
    return issued?.purpose === purpose && this.clock() < issued.expiresAt;
  }
}
