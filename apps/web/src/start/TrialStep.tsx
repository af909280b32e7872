import type { HeldRequest } from "@sayso/protocol/api";
import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { useApi } from "../api/index.ts";
import { CallView } from "../calls/index.ts";
import { Answers } from "../requests/Answers.tsx";
import { RequestCard } from "../requests/RequestCard.tsx";
import { useReading } from "../requests/reading.ts";
import { StandingNotice } from "../requests/StandingNotice.tsx";
import { Button, ButtonLink, Card, ErrorNotice, Loaded, Notice } from "../ui/index.ts";
import { runTrial, type TrialResult } from "./trial.ts";

function Held({ request }: { request: HeldRequest }): ReactNode {
  const reading = useReading(request, false);
  return (
    <RequestCard request={request} reading={reading}>
      {request.state === "pending" ? (
        <Answers request={request} reading={reading} onAnswered={() => {}} />
      ) : (
        <StandingNotice request={request} />
      )}
    </RequestCard>
  );
}

function titleOf({ answer, ran }: TrialResult): string {
  if (answer.cause === "approval") return "Approved, and it ran once";
  if (answer.cause === "mandate") return `It was not held, because the mandate ${ran ? "allows" : "denies"} it`;
  return "It did not run";
}

function Result({ result }: { result: TrialResult }): ReactNode {
  const { answer, index, ran } = result;
  return (
    <Card title={titleOf(result)}>
      {ran ? <CallView call={ran} /> : <p>The agent was told: {answer.response ?? answer.reason}</p>}
      {answer.cause === "mandate" && (
        <p className="muted">{answer.reason} To be asked about a call, give the mandate a rule that holds it.</p>
      )}
      <Notice tone="ok" title="Receipt verified">
        This page checked it against the fingerprint in the agent's key. It is{" "}
        <Link href={`/audit/${index}`}>log entry {index}</Link>.
      </Notice>
      <div className="dialog-actions">
        <ButtonLink href="/settings">Add your phone</ButtonLink>
        <ButtonLink href="/" variant="primary">
          Go to the inbox
        </ButtonLink>
      </div>
    </Card>
  );
}

export function TrialStep({ agentKey, onBack }: { agentKey: string; onBack(): void }): ReactNode {
  const [leaving] = useState(() => new AbortController());
  const [requestId, setRequestId] = useState<string | null>(null);
  const trial = useMutation({ mutationFn: () => runTrial(agentKey, setRequestId, leaving.signal) });
  const held = useApi<HeldRequest>("requests", requestId && `/v1/requests/${requestId}`);
  useEffect(() => () => leaving.abort(), [leaving]);

  return (
    <>
      <p className="sr-only" role="status">
        {trial.data ? titleOf(trial.data) : requestId && "The call is held."}
      </p>
      {trial.data ? (
        <Result result={trial.data} />
      ) : trial.isPending && requestId ? (
        <>
          <Notice title="The call is held">
            This card is in your inbox too. Approve it, and the waiting call goes on.
          </Notice>
          <Loaded query={held}>{(request) => <Held request={request} />}</Loaded>
        </>
      ) : (
        <Card
          title="Try an approval"
          description="This page will use the agent's key to make a real call that does nothing but say hello."
        >
          <ErrorNotice error={trial.error} />
          <div className="dialog-actions">
            <Button variant="ghost" onClick={onBack}>
              Back
            </Button>
            <ButtonLink href="/">Skip</ButtonLink>
            <Button variant="primary" icon={Play} busy={trial.isPending} onClick={() => trial.mutate()}>
              Make a trial call
            </Button>
          </div>
        </Card>
      )}
    </>
  );
}
