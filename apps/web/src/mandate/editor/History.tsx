import { type Mandate, readMandate } from "@sayso/mandate";
import { mandateText } from "@sayso/mandate/explain";
import type { MandateVersion } from "@sayso/protocol/api";
import { History as HistoryIcon } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { usePages } from "../../api/index.ts";
import {
  Badge,
  Button,
  Card,
  Dialog,
  Disclosure,
  Empty,
  formatTime,
  List,
  ListRow,
  Loaded,
  Visible,
} from "../../ui/index.ts";
import { MandateSummary } from "../MandateSummary.tsx";
import { Changes } from "../review/Changes.tsx";
import type { Mandated } from "../useMandated.ts";

interface VersionProps {
  version: MandateVersion;
  previous: MandateVersion | undefined;
  /** Absent for someone who cannot edit. */
  onRestore?(mandate: Mandate): void;
  onClose(): void;
}

function signature({ signedBy, signedAt }: MandateVersion): ReactNode {
  return <Visible text={`Signed by ${signedBy.name} on ${formatTime(signedAt).replace(/\s/g, " ")}`} />;
}

function VersionDialog({ version, previous, onRestore, onClose }: VersionProps): ReactNode {
  const [mandate, before] = useMemo(
    () => [readMandate(version.mandate), previous && readMandate(previous.mandate)],
    [version, previous],
  );
  return (
    <Dialog title={`Version ${version.version}`} wide onClose={onClose}>
      <p className="muted small">{signature(version)}</p>
      {before && (
        <section className="stack-sm">
          <h3>What it changed</h3>
          <Changes before={before} after={mandate} />
        </section>
      )}
      <section className="stack-sm">
        <h3>In plain English</h3>
        <MandateSummary mandate={mandate} brief />
      </section>
      <Disclosure summary="As JSON">
        <pre className="code-block">{mandateText(mandate)}</pre>
      </Disclosure>
      {onRestore && (
        <div className="dialog-footer dialog-actions">
          <Button onClick={() => onRestore(mandate)}>Replace my draft with this</Button>
        </div>
      )}
    </Dialog>
  );
}

export function History({
  mandated: { agent },
  onRestore,
}: { mandated: Mandated } & Pick<VersionProps, "onRestore">): ReactNode {
  const versions = usePages<MandateVersion>("agents", `/v1/agents/${agent.id}/mandates?limit=20`);
  const [opened, setOpened] = useState<number | null>(null);

  function list(items: MandateVersion[]): ReactNode {
    if (items.length === 0) return <Empty icon={HistoryIcon} title="Nothing signed yet" />;
    const at = items.findIndex(({ version }) => version === opened);
    // The last one fetched is kept back, as what the one above it is compared with.
    const listed = versions.hasNextPage ? items.slice(0, -1) : items;
    return (
      <>
        <List label="Versions">
          {listed.map((item) => (
            <ListRow
              key={item.version}
              title={
                <span className="row">
                  Version {item.version}
                  {item.revokedAt ? (
                    <Badge tone="danger">Revoked</Badge>
                  ) : (
                    item.version === agent.mandate?.version && <Badge tone="ok">Current</Badge>
                  )}
                </span>
              }
              detail={signature(item)}
              trailing={
                <Button size="small" onClick={() => setOpened(item.version)}>
                  View<span className="sr-only"> version {item.version}</span>
                </Button>
              }
            />
          ))}
        </List>
        {versions.hasNextPage && (
          <Button busy={versions.isFetchingNextPage} onClick={() => versions.fetchNextPage()}>
            Show older
          </Button>
        )}
        {items[at] && (
          <VersionDialog
            version={items[at]}
            previous={items[at + 1]}
            onRestore={onRestore}
            onClose={() => setOpened(null)}
          />
        )}
      </>
    );
  }
  return (
    <Card title="History">
      <Loaded query={versions}>{list}</Loaded>
    </Card>
  );
}
