import "./start.css";
import type { Agent, NewAgentKey } from "@sayso/protocol/api";
import { ArrowRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Redirect, useSearchParams } from "wouter";
import { NewKey } from "../agents/NewKey.tsx";
import { Setup } from "../agents/Setup.tsx";
import { api, useAction, useAgents, useApi, useIsAdmin } from "../api/index.ts";
import { Button, ButtonLink, Card, ErrorNotice, Form, Loaded, Page, TextField } from "../ui/index.ts";
import { MandateStep } from "./MandateStep.tsx";
import { progress, STEPS, type Step } from "./progress.ts";
import { TrialStep } from "./TrialStep.tsx";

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
          placeholder="Nightly fixer"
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

function KeyAgain({ agent }: { agent: Agent }): ReactNode {
  const replace = useAction(
    () => api.post<NewAgentKey>(`/v1/agents/${agent.id}/key`),
    ({ key }) => progress.set({ agentId: agent.id, step: "Connect", key }),
  );
  return (
    <Card
      title="Make the agent's key"
      description="The page was loaded again, and Sayso keeps no copy of the first key. A new one takes its place."
    >
      <ErrorNotice error={replace.error} />
      <div className="dialog-actions">
        <ButtonLink href={`/agents/${agent.id}`} variant="ghost">
          I saved the first one
        </ButtonLink>
        <Button variant="primary" busy={replace.isPending} onClick={() => replace.mutate()}>
          Make a new key
        </Button>
      </div>
    </Card>
  );
}

function ConnectStep({ agent, agentKey, onDone }: { agent: Agent; agentKey: string; onDone(): void }): ReactNode {
  return (
    <Card
      title="Connect the agent"
      description="On the machine where it runs. You can do this later, as long as you save the key now."
    >
      <NewKey agentKey={agentKey} />
      <Setup agent={agent} agentKey={agentKey} />
      <div className="dialog-actions">
        <Button variant="primary" icon={ArrowRight} onClick={onDone}>
          Continue
        </Button>
      </div>
    </Card>
  );
}

function Steps({ current }: { current: Step }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    window.scrollTo(0, 0);
    list.current?.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
  }, [current]);
  return (
    <ol ref={list} className="start-steps plain-list" aria-label="Steps">
      {STEPS.map((name, index) => (
        <li
          key={name}
          tabIndex={-1}
          aria-current={name === current ? "step" : undefined}
          data-reached={index <= STEPS.indexOf(current) || undefined}
        >
          {name}
        </li>
      ))}
    </ol>
  );
}

/** The steps after the agent exists. After a reload, they go on from what the service knows of it. */
function Later({ agent }: { agent: Agent }): ReactNode {
  const kept = progress.use();
  const own = kept?.agentId === agent.id ? kept : undefined;
  // One that is in use has a key that works, and its own page has every way on.
  const [isInUse] = useState(!own && (agent.lastCallAt !== null || agent.revokedAt !== null));
  if (isInUse) return <Redirect to={`/agents/${agent.id}`} replace />;

  const { key, trial, step: reached = "Mandate" } = own ?? {};
  const step = reached === "Mandate" && agent.mandate ? "Connect" : reached;
  const goTo = (next: Step) => (): void => progress.set({ ...own, agentId: agent.id, step: next });
  function content(): ReactNode {
    if (step === "Mandate") return <MandateStep agent={agent} onDone={goTo("Connect")} />;
    if (!key) return <KeyAgain agent={agent} />;
    if (step === "Connect") return <ConnectStep agent={agent} agentKey={key} onDone={goTo("Try it")} />;
    return <TrialStep agentKey={key} trial={trial} onBack={goTo("Connect")} />;
  }
  return (
    <>
      <Steps current={step} />
      {content()}
    </>
  );
}

/** From nothing to an approved call. */
export default function Start(): ReactNode {
  const isAdmin = useIsAdmin();
  const [parameters, setParameters] = useSearchParams();
  const agentId = parameters.get("agentId");
  const agents = useAgents();
  const agent = useApi<Agent>("agents", agentId && `/v1/agents/${encodeURIComponent(agentId)}`);

  function created({ id, key }: NewAgentKey): void {
    progress.set({ agentId: id, step: "Mandate", key });
    setParameters({ agentId: id }, { replace: true });
  }

  if (!isAdmin) return <Redirect to="/" replace />;
  return (
    <Page title={agents.data?.some(({ id }) => id !== agentId) ? "New agent" : "Your first agent"}>
      {agentId ? (
        <Loaded query={agent}>{(loaded) => <Later key={loaded.id} agent={loaded} />}</Loaded>
      ) : (
        <>
          <Steps current="Agent" />
          <NameStep onCreated={created} />
        </>
      )}
    </Page>
  );
}
