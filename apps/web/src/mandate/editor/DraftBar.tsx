import { hasExpired } from "@sayso/mandate/explain";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { labelPath } from "../../fleet/names.ts";
import { ReviewFor } from "../../fleet/ReviewFor.tsx";
import { Button, ConfirmDialog, Dialog, plural, toast } from "../../ui/index.ts";
import { useChanges } from "../review/Changes.tsx";
import type { Mandated } from "../useMandated.ts";
import type { Draft } from "./useDraft.ts";

/** Says where the draft stands, and leads to its review. It shows once there is something to sign. */
export function DraftBar({ mandated, draft }: { mandated: Mandated; draft: Draft }): ReactNode {
  const { agent, inForce, latest, revoked, version } = mandated;
  const { mandate, overtaken, isEdited } = draft;
  const [discarding, setDiscarding] = useState(false);
  /** The version on which the review began. It closes if another is signed meanwhile. */
  const [reviewed, setReviewed] = useState<number | null>(null);
  const [, navigate] = useLocation();
  const changes = useChanges(inForce, overtaken ? undefined : mandate);
  const isLapsed = latest !== null && (revoked || !inForce);
  if (!isEdited && !isLapsed) return null;

  function status(): string {
    if (!mandate) return plural(draft.faults.length, "error");
    if (overtaken) return "Merge first";
    return changes.length === 0 ? "Not signed" : plural(changes.length, "change");
  }
  function signed(number: number, label?: string): void {
    draft.markSigned();
    const hasEnded = hasExpired(mandate ?? {}, Date.now());
    const what = label ? "The label's mandate" : `Version ${number}`;
    toast(`${what} is signed${hasEnded ? ", but it has ended and allows nothing" : " and in force"}.`);
    navigate(label ? labelPath(label) : `/agents/${agent.id}`);
  }
  function review(): void {
    draft.markReviewed();
    setReviewed(version);
  }
  function discard(): void {
    draft.discard();
    setDiscarding(false);
  }
  const close = (): void => setReviewed(null);
  return (
    <div className="draft-bar">
      <p className="grow" role="status">
        {status()}
      </p>
      {isEdited && (
        <Button variant="ghost" size="small" onClick={() => setDiscarding(true)}>
          Discard
        </Button>
      )}
      <Button variant="primary" disabled={!mandate || Boolean(overtaken)} onClick={review}>
        Review and sign
      </Button>
      {reviewed === version && mandate && (
        <Dialog title="Review and sign" wide onClose={close}>
          <ReviewFor
            mandated={mandated}
            mandate={mandate}
            whole
            signLabel="Sign mandate"
            onCancel={close}
            onSigned={signed}
          />
        </Dialog>
      )}
      {discarding && (
        <ConfirmDialog
          title="Discard your changes?"
          confirmLabel="Discard changes"
          action={{ mutate: discard, isPending: false, error: null }}
          onClose={() => setDiscarding(false)}
        >
          The editor goes back to the newest signed version.
        </ConfirmDialog>
      )}
    </div>
  );
}
