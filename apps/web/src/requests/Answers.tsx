import type { HeldRequest } from "@sayso/protocol/api";
import { Check, MessageSquareText, PencilLine } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useAgents, useSession } from "../api/index.ts";
import { AllowLikeThis } from "../mandate/AllowLikeThis.tsx";
import { SignButton, SigningNotice } from "../signing/index.ts";
import { Button, ButtonLink } from "../ui/index.ts";
import { Caller, likeliestSeconds, Quorum } from "./Caller.tsx";
import { DenyDialog, RespondDialog } from "./Refusals.tsx";
import { hasApproved, type Reading } from "./reading.ts";
import { useApproval } from "./useApproval.ts";
import { useOnScreen } from "./useOnScreen.ts";

const EditDialog = lazy(() => import("./EditDialog.tsx"));

interface AnswersProps {
  request: HeldRequest;
  reading: Reading;
  onAnswered(): void;
}

/** The four answers to a pending request: approve, deny, respond and edit. */
export function Answers({ request, reading, onAnswered }: AnswersProps): ReactNode {
  const { person, allFrozen } = useSession();
  const frozen = (useAgents().data?.find(({ id }) => id === request.agent.id)?.frozen ?? false) || allFrozen;
  const [dialog, setDialog] = useState<"deny" | "respond" | "edit" | null>(null);
  const [usableForSeconds, setSeconds] = useState(() => likeliestSeconds(request));
  const [readEdit, setReadEdit] = useState(request.edit?.callHash);
  const [ref, onScreen] = useOnScreen();
  const approved = hasApproved(request, person.id);
  const shown = reading.kind === "readable" && request.canDecide ? { request, reading } : null;
  const signing = useApproval(shown && !approved ? [shown] : [], {
    usableForSeconds,
    prefetch: onScreen,
    onSigned: onAnswered,
  });

  if (!request.canDecide) {
    return (
      <>
        <Quorum request={request} />
        <p className="muted small">
          {request.callerWaiting ? "The agent is waiting now." : "The agent is not waiting."} You can read this request,
          but not answer it.
        </p>
      </>
    );
  }

  function mainAnswer(): ReactNode {
    if (reading.kind === "long") {
      return (
        <ButtonLink href={`/requests/${request.id}`} variant="primary" size="large">
          Read it whole
        </ButtonLink>
      );
    }
    if (approved) {
      return (
        <Button size="large" icon={Check} disabled>
          You approved
        </Button>
      );
    }
    // Someone changed the arguments while this card was open. A tap meant for the old ones must not approve the new.
    if (readEdit !== request.edit?.callHash) {
      return (
        <Button size="large" onClick={() => setReadEdit(request.edit?.callHash)}>
          I have read the edit
        </Button>
      );
    }
    return (
      <SignButton signing={signing} size="large">
        Approve
      </SignButton>
    );
  }

  const closing = {
    onClose: () => setDialog(null),
    onAnswered: () => {
      setDialog(null);
      onAnswered();
    },
  };
  return (
    <>
      <Quorum request={request} />
      <Caller waiting={request.callerWaiting} frozen={frozen} seconds={usableForSeconds} onSeconds={setSeconds} />
      <div className="stack-sm" ref={ref}>
        <div className="request-answers">
          <Button size="large" variant="danger" onClick={() => setDialog("deny")}>
            Deny
          </Button>
          {mainAnswer()}
        </div>
        <SigningNotice signing={signing} />
        <div className="request-more">
          <Button size="small" variant="ghost" icon={MessageSquareText} onClick={() => setDialog("respond")}>
            Respond
          </Button>
          {shown && (
            <Button size="small" variant="ghost" icon={PencilLine} onClick={() => setDialog("edit")}>
              Edit
            </Button>
          )}
          {shown && <AllowLikeThis request={request} onAnswered={onAnswered} />}
        </div>
      </div>
      {dialog === "deny" && <DenyDialog requests={[request]} {...closing} />}
      {dialog === "respond" && <RespondDialog request={request} {...closing} />}
      <Suspense>
        {dialog === "edit" && shown && <EditDialog shown={shown} usableForSeconds={usableForSeconds} {...closing} />}
      </Suspense>
    </>
  );
}
