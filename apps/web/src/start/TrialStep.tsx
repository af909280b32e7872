import type { HeldRequest } from "@sayso/protocol/api";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useApi } from "../api/index.ts";
import { CallView } from "../calls/index.ts";
import { Answers } from "../requests/Answers.tsx";
import { RequestCard } from "../requests/RequestCard.tsx";
import { useReading } from "../requests/reading.ts";
import { StandingNotice } from "../requests/StandingNotice.tsx";
import { Button, type ButtonProps, Card, ErrorNotice, Loaded, Notice, Visible } from "../ui/index.ts";
import { progress, type Trial, type TrialResult } from "./progress.ts";
import { startTrial } from "./trial.ts";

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

function titleOf({ answer, ran, wasHeld }: TrialResult): string {
  if (answer.cause === "approval") return "Approved, and it ran once";
  if (answer.cause !== "mandate") return "It did not run";
  if (!wasHeld) return `It was not held, because the mandate ${ran ? "allows" : "denies"} it`;
  return ran ? "It was held, and your new rule let it run" : "It was held, and the mandate now denies it";
}

/** Leaves the first run for good, which drops the key from memory. */
function Finish({ to, ...button }: { to: string } & ButtonProps): ReactNode {
  const [, navigate] = useLocation();
  function finish(): void {
    navigate(to);
    progress.set(null);
  }
  return <Button onClick={finish} {...button} />;
}

function Result({ result, onAgain }: { result: TrialResult; onAgain(): void }): ReactNode {
  const { answer, index, ran, wasHeld } = result;
  return (
    <Card title={titleOf(result)}>
      {ran ? (
        <CallView call={ran} />
      ) : (
        <p>
          The agent was told: <Visible text={answer.response ?? answer.reason} multiline />
        </p>
      )}
      {answer.cause === "mandate" && !wasHeld && (
        <p className="muted">{answer.reason} To be asked about a call, give the mandate a rule that holds it.</p>
      )}
      <Notice tone="ok" title="Receipt verified">
        This page checked it against the fingerprint in the agent's key. It is{" "}
        <Link href={`/audit/${index}`}>log entry {index}</Link>.
      </Notice>
      <div className="dialog-actions">
        {answer.cause !== "mandate" && !ran && (
          <Button icon={Play} onClick={onAgain}>
            Try again
          </Button>
        )}
        <Finish to="/settings">Add your phone</Finish>
        <Finish to="/" variant="primary">
          Go to the inbox
        </Finish>
      </div>
    </Card>
  );
}

function Waiting({ requestId }: { requestId: string }): ReactNode {
  const held = useApi<HeldRequest>("requests", `/v1/requests/${requestId}`);
  return (
    <>
      <Notice title="The call is held">
        This card is in <Link href="/">your inbox</Link> too. Approve it here or there, and the waiting call goes on.
      </Notice>
      <Loaded query={held}>{(request) => <Held request={request} />}</Loaded>
    </>
  );
}

interface TrialStepProps {
  agentKey: string;
  trial: Trial | undefined;
  onBack(): void;
}

export function TrialStep({ agentKey, trial, onBack }: TrialStepProps): ReactNode {
  const start = (): void => startTrial(agentKey);
  return (
    <>
      <p className="sr-only" role="status">
        {trial?.state === "ended" ? titleOf(trial.result) : trial?.state === "held" && "The call is held."}
      </p>
      {trial?.state === "ended" ? (
        <Result result={trial.result} onAgain={start} />
      ) : trial?.state === "held" ? (
        <Waiting requestId={trial.requestId} />
      ) : (
        <Card
          title="Try an approval"
          description="This page will use the agent's key to make a real call that does nothing but say hello."
        >
          {trial?.state === "failed" && <ErrorNotice error={trial.error} />}
          <div className="dialog-actions">
            <Button variant="ghost" onClick={onBack}>
              Back
            </Button>
            <Finish to="/">Skip</Finish>
            <Button variant="primary" icon={Play} busy={trial?.state === "asking"} onClick={start}>
              Make a trial call
            </Button>
          </div>
        </Card>
      )}
    </>
  );
}
