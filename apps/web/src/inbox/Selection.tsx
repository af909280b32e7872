import { LIMITS } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { hasCode, useSession } from "../api/index.ts";
import { gistOf, toolName } from "../calls/index.ts";
import { ApprovalTime, Quorum } from "../requests/Caller.tsx";
import { DenyDialog } from "../requests/Refusals.tsx";
import type { Reading } from "../requests/reading.ts";
import { useApproval } from "../requests/useApproval.ts";
import { SignButton, SigningNotice } from "../signing/index.ts";
import { Button, Checkbox, ErrorNotice, Notice, plural, Visible } from "../ui/index.ts";
import { canBePicked, type Dropped, type Selection } from "./useSelection.ts";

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
  if (!canBePicked(request, reading, person.id))
    return <p className="muted small">This one cannot be answered with others.</p>;
  return (
    <>
      <Quorum request={request} />
      <div className="choice inbox-pick">
        <Checkbox
          label="Select this request"
          checked={selection.picked.has(request.id)}
          onChange={(checked) => (checked ? selection.pick([request]) : selection.unpick(request.id))}
        />
      </div>
    </>
  );
}

function whatChanged([first, ...others]: Dropped[]): string {
  if (!first) return "One of them has changed meanwhile.";
  if (others.length > 0) return `${others.length + 1} requests have ended or changed, and are no longer selected.`;
  const gist = gistOf(first.request.call).slice(0, 40);
  return `${toolName(first.request)}${gist ? ` (${gist})` : ""} ${first.why} meanwhile, and is no longer selected.`;
}

interface SelectionBarProps {
  selection: Selection;
  /** The agent whose cards are shown, or empty for all. */
  agentId: string;
  onSelectAll(): Promise<void>;
  onAnswered(ids: string[]): void;
}

/** One passkey for several requests. Each stays bound to its own call, and runs once. */
export function SelectionBar({ selection, agentId, onSelectAll, onAnswered }: SelectionBarProps): ReactNode {
  const [denying, setDenying] = useState<HeldRequest[] | null>(null);
  const picked = [...selection.picked.values()];
  const requests = picked.map(({ request }) => request);
  const answered = (those: HeldRequest[]) => (): void => onAnswered(those.map(({ id }) => id));
  const signing = useApproval(picked, { usableForSeconds: selection.seconds, onSigned: answered(requests) });
  const selectAll = useMutation({ mutationFn: onSelectAll });
  const wasTooLate = hasCode(signing.error, "request_closed", "request_changed", "already_approved");
  const elsewhere = requests.filter(({ agent }) => agentId && agent.id !== agentId).length;
  return (
    <section className="card inbox-bar stack-sm" aria-label="Selection">
      {(wasTooLate || selection.dropped.length > 0) && (
        <div role="status">
          <Notice tone="warn" title={wasTooLate && "Nothing was approved"}>
            <Visible text={whatChanged(selection.dropped)} /> {picked.length > 0 && "You can still answer the rest."}
          </Notice>
        </div>
      )}
      {!wasTooLate && <SigningNotice signing={signing} />}
      <ErrorNotice error={selectAll.error} />
      {elsewhere > 0 && <p className="muted small">This includes {plural(elsewhere, "request")} of other agents.</p>}
      {picked.length === LIMITS.requestsPerApproval && (
        <p className="muted small">One answer covers {LIMITS.requestsPerApproval} requests at most.</p>
      )}
      <div className="row spread">
        <ApprovalTime seconds={selection.seconds} onSeconds={selection.setSeconds} />
        <Button size="small" variant="ghost" busy={selectAll.isPending} onClick={() => selectAll.mutate()}>
          Select all
        </Button>
      </div>
      <div className="request-answers">
        <Button variant="danger" disabled={picked.length === 0} onClick={() => setDenying(requests)}>
          Deny {picked.length}
        </Button>
        <SignButton signing={signing} disabled={selectAll.isPending}>
          Approve {picked.length}
        </SignButton>
      </div>
      {denying && <DenyDialog requests={denying} onClose={() => setDenying(null)} onAnswered={answered(denying)} />}
    </section>
  );
}
