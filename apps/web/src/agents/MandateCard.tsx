import { readMandate } from "@sayso/mandate";
import type { Agent, MandateVersion, Page } from "@sayso/protocol/api";
import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import { api, useAction, useApi } from "../api/index.ts";
import { MandateSummary } from "../mandate/MandateSummary.tsx";
import {
  Button,
  ButtonLink,
  Card,
  ConfirmDialog,
  Disclosure,
  Loaded,
  Notice,
  plural,
  Time,
  Visible,
} from "../ui/index.ts";

const TemplateUpdate = lazy(() => import("../mandate/TemplateUpdate.tsx"));

const MOST_RULES_OPEN = 6;

function Current({ version }: { version: MandateVersion }): ReactNode {
  const mandate = useMemo(() => readMandate(version.mandate), [version.hash]);
  const summary = <MandateSummary mandate={mandate} brief />;
  return (
    <>
      {version.revokedAt && (
        <Notice tone="warn" title="Revoked">
          It allows nothing. Its deny rules still apply.
        </Notice>
      )}
      {mandate.rules.length > MOST_RULES_OPEN ? (
        <Disclosure summary={`Read its ${plural(mandate.rules.length, "rule")}`}>{summary}</Disclosure>
      ) : (
        summary
      )}
      <p className="muted small">
        Version {version.version}, signed by <Visible text={version.signedBy.name} /> <Time at={version.signedAt} />.
      </p>
    </>
  );
}

export function MandateCard({ agent, mayManage }: { agent: Agent; mayManage: boolean }): ReactNode {
  const [revoking, setRevoking] = useState(false);
  const close = (): void => setRevoking(false);
  const revoke = useAction(() => api.post(`/v1/agents/${agent.id}/mandate/revoke`), close);
  const versions = useApi<Page<MandateVersion>>("agents", agent.mandate && `/v1/agents/${agent.id}/mandates?limit=1`);
  const isInLanguage1 = versions.data?.items.some(({ mandate }) => mandate.language === undefined);
  const actions = (
    <>
      {mayManage && agent.mandate?.revoked === false && (
        <Button size="small" variant="ghost" onClick={() => setRevoking(true)}>
          Revoke<span className="sr-only"> mandate</span>
        </Button>
      )}
      {(mayManage || agent.mandate) && (
        <ButtonLink href={`/agents/${agent.id}/mandate`} size="small" variant={agent.mandate ? "secondary" : "primary"}>
          {!mayManage ? "History" : agent.mandate ? "Edit" : "Write a mandate"}
        </ButtonLink>
      )}
    </>
  );
  return (
    <Card title="Mandate" actions={actions} description={agent.mandate && <Visible text={agent.mandate.name} />}>
      <Suspense>{mayManage && isInLanguage1 && <TemplateUpdate agentId={agent.id} />}</Suspense>
      {agent.mandate ? (
        <Loaded query={versions}>{({ items: [newest] }) => newest && <Current version={newest} />}</Loaded>
      ) : (
        <p className="muted">It has none, so each of its calls is held for approval.</p>
      )}
      {revoking && (
        <ConfirmDialog title="Revoke the mandate?" confirmLabel="Revoke mandate" action={revoke} onClose={close}>
          The agent can then do nothing on its own until you sign a new one. The deny rules keep applying.
        </ConfirmDialog>
      )}
    </Card>
  );
}
