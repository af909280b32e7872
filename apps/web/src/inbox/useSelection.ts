import { LIMITS } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { useState } from "react";
import { useSession } from "../api/index.ts";
import { hasApproved, type Reading, readRequest } from "../requests/reading.ts";
import type { Shown } from "../requests/useApproval.ts";
import type { Standings } from "./useQueue.ts";

/** A request that left the selection without being asked to. */
export interface Dropped {
  request: HeldRequest;
  why: "has ended" | "was edited" | "was answered";
}

interface State {
  /** Each as it was shown when it was picked. */
  picked: ReadonlyMap<string, Shown>;
  dropped: Dropped[];
  /** How long the approval is to last. */
  seconds: number;
}

export interface Selection extends State {
  pick(requests: HeldRequest[]): void;
  unpick(id: string): void;
  setSeconds(seconds: number): void;
  /** Takes out those that can no longer be answered as they were shown. */
  follow(standings: Standings): void;
}

const EMPTY: State = { picked: new Map(), dropped: [], seconds: LIMITS.approvalSeconds };

export function canBePicked(request: HeldRequest, reading: Reading, personId: string): reading is Shown["reading"] {
  return (
    request.state === "pending" && reading.kind === "readable" && request.canDecide && !hasApproved(request, personId)
  );
}

function whyDropped({ request, reading }: Shown, now: HeldRequest | null, personId: string): Dropped["why"] | null {
  if (now?.edit?.callHash !== request.edit?.callHash && now?.state === "pending") return "was edited";
  if (now && canBePicked(now, reading, personId)) return null;
  return now && (now.denial || now.approvals.length > request.approvals.length) ? "was answered" : "has ended";
}

/** Requests picked to be answered together. `selection` is `null` until `toggle` starts one, and after it ends one. */
export function useSelection(): { selection: Selection | null; toggle(isOn: boolean): void } {
  const personId = useSession().person.id;
  const [state, setState] = useState<State | null>(null);
  const change = (next: (picked: Map<string, Shown>, dropped: Dropped[]) => Dropped[]): void =>
    setState((before) => {
      const picked = new Map(before?.picked);
      return before && { ...before, dropped: next(picked, before.dropped), picked };
    });

  const selection: Selection | null = state && {
    ...state,
    setSeconds: (seconds) => setState((before) => before && { ...before, seconds }),
    pick: (requests) =>
      change((picked) => {
        for (const request of requests) {
          if (picked.has(request.id) || picked.size === LIMITS.requestsPerApproval) continue;
          const reading = readRequest(request, true);
          if (canBePicked(request, reading, personId)) picked.set(request.id, { request, reading });
        }
        return [];
      }),
    unpick: (id) =>
      change((picked) => {
        picked.delete(id);
        return [];
      }),
    follow: (standings) =>
      change((picked, before) => {
        const dropped = [...picked.values()].flatMap((shown): Dropped[] => {
          const now = standings.get(shown.request.id);
          const why = now !== undefined && whyDropped(shown, now, personId);
          return why ? [{ request: shown.request, why }] : [];
        });
        for (const { request } of dropped) picked.delete(request.id);
        return [...before, ...dropped];
      }),
  };
  return { selection, toggle: (isOn) => setState(isOn ? EMPTY : null) };
}
