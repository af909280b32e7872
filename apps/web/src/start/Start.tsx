import "./start.css";
import type { NewAgentKey } from "@sayso/protocol/api";
import { ArrowRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Redirect, useSearchParams } from "wouter";
import { NewKey } from "../agents/NewKey.tsx";
import { Setup, type SetupHints } from "../agents/Setup.tsx";
import { api, useAction, useAgents, useIsAdmin } from "../api/index.ts";
import { Button, Card, ErrorNotice, Form, Page, TextField } from "../ui/index.ts";
import { MandateStep } from "./MandateStep.tsx";
import { TrialStep } from "./TrialStep.tsx";

const STEPS = ["Agent", "Mandate", "Connect", "Try it"] as const;
type Step = (typeof STEPS)[number];

function NameStep({ onCreated }: { onCreated(agent: NewAgentKey): void }): ReactNode {
  const [name, setName] = useState("");
  const create = useAction(() => api.post<NewAgentKey>("/v1/agents", { name }), onCreated);
  return (
    <Card
      title="Name the agent"
      description="An agent is one program or job that calls tools. It gets its own key and rules."
    >
      <Form onSubmit={() => create.mutate()}>
        <TextField
          label="Agent name"
          hint="You will see it on each request."
          placeholder="Nightly deploy"
          value={name}
          onChange={setName}
          required
          pattern=".*\S.*"
          maxLength={80}
          autoComplete="off"
        />
        <ErrorNotice error={create.error} />
        <div className="dialog-actions">
          <Button type="submit" variant="primary" busy={create.isPending}>
            Create agent
          </Button>
        </div>
      </Form>
    </Card>
  );
}

function ConnectStep({ agentKey, hints, onDone }: { agentKey: string; hints?: SetupHints; onDone(): void }): ReactNode {
  return (
    <Card
      title="Connect the agent"
      description="On the machine where it runs. You can do this later, as long as you save the key now."
    >
      <NewKey agentKey={agentKey} />
      <Setup agentKey={agentKey} {...hints} />
      <div className="dialog-actions">
        <Button variant="primary" icon={ArrowRight} onClick={onDone}>
          Continue
        </Button>
      </div>
    </Card>
  );
}

/** From nothing to an approved call. The key lives only in this screen's memory. */
export default function Start(): ReactNode {
  const isAdmin = useIsAdmin();
  const [parameters, setParameters] = useSearchParams();
  const [agent, setAgent] = useState<NewAgentKey | null>(null);
  const [step, setStep] = useState<Step>("Agent");
  const [hints, setHints] = useState<SetupHints>();
  const others = useAgents().data?.filter(({ id }) => id !== agent?.id);
  const progress = useRef<HTMLOListElement>(null);

  useEffect(() => {
    window.scrollTo(0, 0);
    progress.current?.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
  }, [step]);

  function created(made: NewAgentKey): void {
    setAgent(made);
    setStep("Mandate");
    setParameters({ agentId: made.id }, { replace: true });
  }

  if (!isAdmin) return <Redirect to="/" replace />;
  // After a reload the agent exists but its key is gone, and its own page has every way on.
  if (!agent && parameters.has("agentId"))
    return <Redirect to={`/agents/${encodeURIComponent(parameters.get("agentId") ?? "")}`} replace />;
  return (
    <Page title={others?.length ? "New agent" : "Your first agent"}>
      <ol ref={progress} className="start-steps plain-list" aria-label="Steps">
        {STEPS.map((name, index) => (
          <li
            key={name}
            tabIndex={-1}
            aria-current={name === step ? "step" : undefined}
            data-reached={index <= STEPS.indexOf(step) || undefined}
          >
            {name}
          </li>
        ))}
      </ol>
      {!agent && <NameStep onCreated={created} />}
      {agent && step === "Mandate" && (
        <MandateStep
          agentId={agent.id}
          onDone={(chosen) => {
            setHints(chosen);
            setStep("Connect");
          }}
        />
      )}
      {agent && step === "Connect" && (
        <ConnectStep agentKey={agent.key} hints={hints} onDone={() => setStep("Try it")} />
      )}
      {agent && step === "Try it" && <TrialStep agentKey={agent.key} onBack={() => setStep("Connect")} />}
    </Page>
  );
}
