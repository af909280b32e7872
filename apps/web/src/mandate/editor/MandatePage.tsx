import "./editor.css";
import type { Mandate } from "@sayso/mandate";
import { hasExpired } from "@sayso/mandate/explain";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useParams } from "wouter";
import { hasCode, useIsAdmin } from "../../api/index.ts";
import { labelPath } from "../../fleet/names.ts";
import { useEditedLabel } from "../../fleet/useEditedLabel.ts";
import { NotFound } from "../../shell/NotFound.tsx";
import { Button, Card, Loaded, Loading, Notice, Page, Segmented, Time, Visible } from "../../ui/index.ts";
import { MandateSummary } from "../MandateSummary.tsx";
import { type Mandated, useMandated } from "../useMandated.ts";
import { Conflict } from "./Conflict.tsx";
import { DraftBar } from "./DraftBar.tsx";
import { History } from "./History.tsx";
import { RulesView } from "./RulesView.tsx";
import { SuggestedRules } from "./SuggestedRules.tsx";
import { TryCall } from "./TryCall.tsx";
import { useDraft } from "./useDraft.ts";

const JsonView = lazy(() => import("./JsonView.tsx"));

const VIEWS = [
  { value: "rules", label: "Rules" },
  { value: "json", label: "JSON" },
  { value: "history", label: "History" },
] as const;

function Editor({ mandated }: { mandated: Mandated }): ReactNode {
  const draft = useDraft(mandated);
  const { mandate, setMandate } = draft;
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>(mandate ? "rules" : "json");
  function restore(version: Mandate): void {
    setMandate(version);
    setView("rules");
  }
  return (
    <>
      <Conflict mandated={mandated} draft={draft} />
      <div className="editor-views">
        <Segmented label="View" value={view} options={VIEWS} onChange={setView} />
      </div>
      <div className="editor-columns">
        <div className="stack">
          {view === "rules" && mandate && (
            <>
              <SuggestedRules mandated={mandated} mandate={mandate} onChange={setMandate} />
              <RulesView mandated={mandated} mandate={mandate} onChange={setMandate} onFormOpen={draft.setFormOpen} />
            </>
          )}
          {view === "rules" && !mandate && (
            <Notice
              tone="warn"
              action={
                <Button size="small" onClick={() => setView("json")}>
                  Show the errors
                </Button>
              }
            >
              The JSON has errors, so it cannot be shown as rules.
            </Notice>
          )}
          <Suspense fallback={<Loading />}>{view === "json" && <JsonView draft={draft} />}</Suspense>
          {view === "history" && <History mandated={mandated} onRestore={restore} />}
        </div>
        <TryCall agentId={mandated.agent.id} mandate={mandate} />
      </div>
      <DraftBar mandated={mandated} draft={draft} />
    </>
  );
}

function ReadOnly({ mandated }: { mandated: Mandated }): ReactNode {
  return (
    <>
      {mandated.latest && (
        <Card title={<Visible text={mandated.latest.name} />}>
          <MandateSummary mandate={mandated.latest} brief />
        </Card>
      )}
      <History mandated={mandated} />
    </>
  );
}

function Screen({ mandated }: { mandated: Mandated }): ReactNode {
  const { agent, newest, inForce, revoked } = mandated;
  const mayEdit = useIsAdmin() && !agent.revokedAt;
  const description = newest ? (
    <>
      Version {newest.version}, signed by <Visible text={newest.signedBy.name} /> <Time at={newest.signedAt} />.
    </>
  ) : (
    "Until one is signed, every call waits for approval."
  );
  const label = useEditedLabel(agent);
  const forLabel = (
    <Visible text={`For every agent with this label. The draft and its history are those of ${agent.name}.`} />
  );
  return (
    <Page
      title={label ? `Mandate for ${label}` : "Mandate"}
      description={label ? forLabel : description}
      back={label ? { href: labelPath(label), label } : { href: `/agents/${agent.id}`, label: agent.name }}
      wide={mayEdit}
    >
      {newest && (revoked || !inForce) && (
        <Notice tone="warn" title="This version is not in force">
          {revoked
            ? "It was revoked, so only its ask and deny rules apply."
            : "It ended when access was recovered from the host."}
        </Notice>
      )}
      {inForce && !revoked && hasExpired(inForce, Date.now()) && (
        <Notice tone="warn" title="This version has ended">
          It is past its end date, so only its ask and deny rules apply.
        </Notice>
      )}
      {mayEdit ? <Editor key={agent.id} mandated={mandated} /> : <ReadOnly mandated={mandated} />}
    </Page>
  );
}

export default function MandatePage(): ReactNode {
  const { id = "" } = useParams();
  const query = useMandated(id);
  if (hasCode(query.error, "not_found", "forbidden")) return <NotFound />;
  return <Loaded query={query}>{(mandated) => <Screen mandated={mandated} />}</Loaded>;
}
