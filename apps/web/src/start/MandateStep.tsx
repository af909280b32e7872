import { type Mandate, readMandate } from "@sayso/mandate";
import { TEMPLATES, type Template } from "@sayso/mandate/templates";
import type { JsonObject } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import { type ReactNode, useEffect, useState } from "react";
import { TokenMade } from "../fleet/TokenMade.tsx";
import { MandateSummary } from "../mandate/MandateSummary.tsx";
import { TemplatePicker } from "../mandate/TemplatePicker.tsx";
import { SignButton, SigningNotice, useSigning } from "../signing/index.ts";
import { Button, Card, ErrorNotice, Form, Loading, Notice } from "../ui/index.ts";

interface ReviewProps {
  agent: Agent;
  template: Template;
  mandate: Mandate;
  onBack(): void;
  onDone(): void;
}

function Review({ agent, template, mandate, onBack, onDone }: ReviewProps): ReactNode {
  const signing = useSigning(
    { type: "mandate", agentId: agent.id, mandate: mandate as unknown as JsonObject, baseVersion: 0 },
    { onSigned: onDone },
  );
  const content = signing.statement?.content;
  useEffect(() => void window.scrollTo(0, 0), []);
  return (
    <Card title="Read it, then sign" description="Your passkey signs the rules below. You can change them at any time.">
      <TokenMade agents={[agent]} />
      <Notice tone="accent" title={template.title}>
        {template.summary}
      </Notice>
      {content ? <MandateSummary mandate={readMandate(content.mandate)} brief /> : !signing.error && <Loading />}
      <SigningNotice signing={signing} />
      <div className="dialog-actions">
        <Button onClick={onBack}>Back</Button>
        <SignButton signing={signing} disabled={!content}>
          Sign mandate
        </SignButton>
      </div>
    </Card>
  );
}

export function MandateStep({ agent, onDone }: { agent: Agent; onDone(): void }): ReactNode {
  const [templateId, setTemplateId] = useState(TEMPLATES[0]?.id ?? "");
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [built, setBuilt] = useState<Mandate | Error | null>(null);
  const template = TEMPLATES.find(({ id }) => id === templateId);

  function build(): void {
    try {
      setBuilt(template?.build(typed) ?? null);
    } catch (error) {
      setBuilt(error as Error);
    }
  }

  if (template && built && !(built instanceof Error)) {
    return <Review agent={agent} template={template} mandate={built} onBack={() => setBuilt(null)} onDone={onDone} />;
  }
  return (
    <Card
      title="What may it do on its own?"
      description="A mandate says which calls run, which wait for you, and which never run."
    >
      <Form onSubmit={build}>
        <TemplatePicker chosen={templateId} onChosen={setTemplateId} values={typed} onValues={setTyped} />
        {built instanceof Error && <ErrorNotice error={built} />}
        <div className="dialog-actions">
          <Button variant="ghost" onClick={onDone}>
            Skip: hold every call
          </Button>
          <Button type="submit" variant="primary">
            Review mandate
          </Button>
        </div>
      </Form>
    </Card>
  );
}
