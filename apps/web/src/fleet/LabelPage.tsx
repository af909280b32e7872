import { type Mandate, readMandate } from "@sayso/mandate";
import type { Agent, LabelDetail } from "@sayso/protocol/api";
import { type ReactNode, useMemo, useState } from "react";
import { useParams } from "wouter";
import { hasCode, useAgents, useApi, useIsAdmin, withQuery } from "../api/index.ts";
import { MandateSummary } from "../mandate/MandateSummary.tsx";
import { useMandated } from "../mandate/useMandated.ts";
import { NotFound } from "../shell/NotFound.tsx";
import {
  Button,
  ButtonLink,
  Card,
  Dialog,
  Disclosure,
  List,
  ListRow,
  Loaded,
  Notice,
  Page,
  plural,
  Time,
  toast,
  Visible,
} from "../ui/index.ts";
import { Differences } from "./Differences.tsx";
import { FleetReview } from "./FleetReview.tsx";
import { FreezeLabel } from "./FreezeLabel.tsx";
import { byMandate, labelPath, namesOf, withLabel } from "./names.ts";
import { OpenProposals } from "./OpenProposals.tsx";
import { Some } from "./Some.tsx";

type Apply = (mandate: Mandate, agents: Agent[]) => void;

const editorFor = (agent: Agent, label: string): string => withQuery(`/agents/${agent.id}/mandate`, { label });

function MandateInUse({
  group,
  onChoose,
}: {
  group: [Agent, ...Agent[]];
  onChoose(mandate: Mandate): void;
}): ReactNode {
  const mandate = useMandated(group[0].id).data?.latest;
  const choose = (
    <Button size="small" disabled={!mandate} onClick={() => mandate && onChoose(mandate)}>
      Apply to all
    </Button>
  );
  return (
    <ListRow
      title={<Visible text={group[0].mandate?.name ?? ""} />}
      detail={<Visible text={namesOf(group)} />}
      trailing={choose}
    />
  );
}

function NoMandateYet({
  label,
  agents,
  apply,
}: {
  label: string;
  agents: [Agent, ...Agent[]];
  apply: Apply;
}): ReactNode {
  const isAdmin = useIsAdmin();
  const groups = byMandate(agents.filter(({ mandate }) => mandate));
  const write = isAdmin && (
    <ButtonLink href={editorFor(groups[0]?.[0] ?? agents[0], label)} size="small" variant="primary">
      Write a mandate
    </ButtonLink>
  );
  return (
    <Card
      title="Mandate"
      description="None has been signed for this label. One signature can cover all its agents."
      actions={write}
    >
      {isAdmin && groups.length > 0 && (
        <Some of={groups} step={5}>
          {(shown) => (
            <List label="Mandates in use">
              {shown.map((group) => (
                <MandateInUse key={group[0].id} group={group} onChoose={(mandate) => apply(mandate, agents)} />
              ))}
            </List>
          )}
        </Some>
      )}
    </Card>
  );
}

interface AppliedProps {
  label: string;
  applied: NonNullable<LabelDetail["applied"]>;
  agents: Agent[];
  driftedIds: string[];
  apply: Apply;
}

function Applied({ label, applied, agents, driftedIds, apply }: AppliedProps): ReactNode {
  const isAdmin = useIsAdmin();
  const mandate = useMemo(() => readMandate(applied.mandate), [applied.digest]);
  const drifted = agents.filter(({ id }) => driftedIds.includes(id));
  const model = agents.find(({ id }) => !driftedIds.includes(id));
  const edit = isAdmin && model && (
    <ButtonLink href={editorFor(model, label)} size="small">
      Edit
    </ButtonLink>
  );
  const align = isAdmin && (
    <Button size="small" variant="primary" onClick={() => apply(mandate, drifted)}>
      Bring back in line
    </Button>
  );
  return (
    <>
      <Card title="Mandate" description={<Visible text={mandate.name} />} actions={edit}>
        <Disclosure summary={`Read its ${plural(mandate.rules.length, "rule")}`}>
          <MandateSummary mandate={mandate} brief />
        </Disclosure>
        <p className="muted small">
          Signed for this label by <Visible text={applied.signedBy.name} /> <Time at={applied.signedAt} />.
        </p>
      </Card>
      {drifted.length === 0 ? (
        <Notice tone="ok">It is in force for every agent with this label.</Notice>
      ) : (
        <Card
          title={`${plural(drifted.length, "agent has", "agents have")} drifted`}
          description="They joined later, or their mandate was changed or revoked. This is what the label's mandate would change."
          actions={align}
        >
          <div className="stack-sm">
            <Differences agents={drifted} mandate={mandate} folded />
          </div>
        </Card>
      )}
    </>
  );
}

function Screen({ detail: { name, applied, driftedIds }, all }: { detail: LabelDetail; all: Agent[] }): ReactNode {
  const [review, setReview] = useState<{ mandate: Mandate; ids: Set<string> }>();
  const agents = withLabel(all, name);
  const [first, ...others] = agents;
  const apply: Apply = (mandate, whom) => setReview({ mandate, ids: new Set(whom.map(({ id }) => id)) });
  const close = (): void => setReview(undefined);
  const back = { href: withQuery("/agents", { label: first && name }), label: "Agents" };
  const description = `${plural(agents.length, "agent has", "agents have")} this label.`;
  return (
    <Page title={name} description={description} back={back} actions={<FreezeLabel label={name} agents={agents} />}>
      <OpenProposals label={name} />
      {first && applied && (
        <Applied label={name} applied={applied} agents={agents} driftedIds={driftedIds} apply={apply} />
      )}
      {first && !applied && <NoMandateYet label={name} agents={[first, ...others]} apply={apply} />}
      {review && (
        <Dialog title="Review and sign" wide loses={false} onClose={close}>
          <FleetReview
            agents={agents.filter(({ id }) => review.ids.has(id))}
            mandate={review.mandate}
            label={name}
            otherAnswer={<Button onClick={close}>Cancel</Button>}
            onSigned={() => {
              toast("The mandate is signed.");
              close();
            }}
          />
        </Dialog>
      )}
    </Page>
  );
}

export default function LabelPage(): ReactNode {
  const { label = "" } = useParams();
  const detail = useApi<LabelDetail>("agents", `/v1${labelPath(label)}`);
  const agents = useAgents();
  if (hasCode(detail.error, "invalid_input", "forbidden")) return <NotFound />;
  return (
    <Loaded query={detail}>
      {(found) => <Loaded query={agents}>{(all) => <Screen detail={found} all={all} />}</Loaded>}
    </Loaded>
  );
}
