import { LIMITS } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { type ReactNode, useEffect, useState } from "react";
import { useSession } from "../api/index.ts";
import { ApprovalTime, Quorum } from "../requests/Caller.tsx";
import { DenyDialog } from "../requests/Refusals.tsx";
import { hasApproved, type Reading } from "../requests/reading.ts";
import { type Shown, useApproval } from "../requests/useApproval.ts";
import { SignButton, SigningNotice } from "../signing/index.ts";
import { Button, Checkbox } from "../ui/index.ts";

export interface Selection {
  /** Each as it was shown when it was picked. */
  picked: ReadonlyMap<string, Shown>;
  set(id: string, shown: Shown | null): void;
  /** Counts taps on "Select all", which picks the cards on the page at that moment and no later ones. */
  sweeps: number;
}

export function useSelection(): Selection & { sweep(): void } {
  const [picked, setPicked] = useState<ReadonlyMap<string, Shown>>(new Map());
  const [sweeps, setSweeps] = useState(0);
  const set = (id: string, shown: Shown | null): void =>
    setPicked((before) => {
      const after = new Map(before);
      if (!shown) after.delete(id);
      else if (after.size < LIMITS.requestsPerApproval) after.set(id, shown);
      return after;
    });
  return { picked, set, sweeps, sweep: () => setSweeps(sweeps + 1) };
}

export function Pick({
  request,
  reading,
  selection,
}: {
  request: HeldRequest;
  reading: Reading;
  selection: Selection;
}): ReactNode {
  const { person } = useSession();
  const [sweepsBefore] = useState(selection.sweeps);
  const shown =
    reading.kind === "readable" && request.canDecide && !hasApproved(request, person.id) ? { request, reading } : null;

  useEffect(() => {
    if (selection.sweeps > sweepsBefore) selection.set(request.id, shown);
  }, [selection.sweeps]);
  // A request that ends, or whose arguments someone edits, drops out of the selection.
  useEffect(() => () => selection.set(request.id, null), [reading]);

  if (!shown) return <p className="muted small">This one cannot be answered with others.</p>;
  return (
    <>
      <Quorum request={request} />
      <div className="choice inbox-pick">
        <Checkbox
          label="Select this request"
          checked={selection.picked.has(request.id)}
          onChange={(checked) => selection.set(request.id, checked ? shown : null)}
        />
      </div>
    </>
  );
}

interface SelectionBarProps {
  picked: Shown[];
  onSelectAll(): void;
  onAnswered(ids: string[]): void;
}

/** One passkey for several requests. Each stays bound to its own call, and runs once. */
export function SelectionBar({ picked, onSelectAll, onAnswered }: SelectionBarProps): ReactNode {
  const [seconds, setSeconds] = useState<number>(LIMITS.approvalSeconds);
  const [denying, setDenying] = useState<HeldRequest[] | null>(null);
  const requests = picked.map(({ request }) => request);
  const answered = (those: HeldRequest[]) => (): void => onAnswered(those.map(({ id }) => id));
  const signing = useApproval(picked, { usableForSeconds: seconds, onSigned: answered(requests) });
  return (
    <section className="card inbox-bar stack-sm" aria-label="Selection">
      <SigningNotice signing={signing} />
      <div className="row spread">
        <ApprovalTime seconds={seconds} onSeconds={setSeconds} />
        <Button size="small" variant="ghost" onClick={onSelectAll}>
          Select all
        </Button>
      </div>
      <div className="request-answers">
        <Button variant="danger" disabled={picked.length === 0} onClick={() => setDenying(requests)}>
          Deny {picked.length}
        </Button>
        <SignButton signing={signing}>Approve {picked.length}</SignButton>
      </div>
      {denying && <DenyDialog requests={denying} onClose={() => setDenying(null)} onAnswered={answered(denying)} />}
    </section>
  );
}
