import { type Call, type EntryOf, hashCall, type JsonObject, readCall, SaysoError } from "@sayso/protocol";
import { BadEntry } from "./failure.ts";

/** What travels beside an entry: each call that it names by hash, or the index of the entry that erased it. */
export interface Attachments {
  call?: JsonObject;
  erasedBy?: number;
  editedCall?: JsonObject;
  editErasedBy?: number;
}

/** What one erasure, still to come, has to cover. */
interface Claim {
  first: number;
  last: number;
  /** `null` when the entries name different calls. */
  callHash: string | null;
}

export function erases({ scope }: EntryOf<"erasure">, index: number, callHash: string | null): boolean {
  return "callHash" in scope ? scope.callHash === callHash : index < scope.beforeIndex;
}

/** Checks each call against its hash, and that the log admits to erasing each one that is absent. */
export class CallChecker {
  private readonly claims = new Map<number, Claim>();

  /** Gives `undefined` for an erased call, and where the entry names none. */
  open(index: number, hash: string | undefined, value?: JsonObject, erasedBy?: number): Call | undefined {
    const attached = Number(value !== undefined) + Number(erasedBy !== undefined);
    if (attached > Number(hash !== undefined)) {
      throw new SaysoError("call_mismatch", "The entry comes with a call or an erasure that it does not name.");
    }
    if (hash === undefined) return undefined;
    if (value === undefined) return void this.claim(index, hash, erasedBy);
    const call = readCall(value);
    if (value.arguments === undefined || hashCall(call).hash !== hash) {
      throw new SaysoError("call_mismatch", "The call is not the one whose hash the entry holds.");
    }
    return call;
  }

  settle(erasure: EntryOf<"erasure">, index: number): void {
    const claim = this.claims.get(index);
    if (claim && erases(erasure, claim.last, claim.callHash)) this.claims.delete(index);
  }

  finish(): void {
    for (const claim of this.claims.values()) throw new BadEntry(missing(), { index: claim.first });
  }

  private claim(index: number, callHash: string, erasedBy = -1): void {
    if (erasedBy <= index) throw missing();
    const claim = this.claims.get(erasedBy) ?? { first: index, last: index, callHash };
    claim.last = index;
    if (claim.callHash !== callHash) claim.callHash = null;
    this.claims.set(erasedBy, claim);
  }
}

function missing(): SaysoError {
  return new SaysoError("call_missing", "A call is missing, and no erasure in the log covers it.");
}
