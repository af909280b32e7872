import type { HeldRequest, Page } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useApi, usePages, withQuery } from "../api/index.ts";
import { RequestRow } from "../requests/StandingNotice.tsx";
import { Button, Card, List } from "../ui/index.ts";

interface SectionProps {
  title: string;
  aside: ReactNode;
  requests: HeldRequest[];
  children?: ReactNode;
}

function Section({ title, aside, requests, children }: SectionProps): ReactNode {
  if (requests.length === 0 && !children) return null;
  return (
    <section className="stack-sm inbox-recent" aria-label={title}>
      <div className="row spread">
        <h2>{title}</h2>
        {aside}
      </div>
      {requests.length > 0 && (
        <Card>
          <List>
            {requests.map((request) => (
              <RequestRow key={request.id} request={request} />
            ))}
          </List>
        </Card>
      )}
      {children}
    </section>
  );
}

/** Every approval that could still run, however old, and then what came of the newest requests. */
export function Recent({ agentId, except }: { agentId: string; except: string[] }): ReactNode {
  const unused = usePages<HeldRequest>(
    "requests",
    withQuery("/v1/requests", { agentId, state: "approved", limit: 10 }),
  );
  const { data } = useApi<Page<HeldRequest>>("requests", withQuery("/v1/requests", { agentId, limit: 10 }));
  const isUnshown = ({ id }: HeldRequest): boolean => !except.includes(id);
  const hasEnded = ({ state }: HeldRequest): boolean => state !== "pending" && state !== "approved";
  const allActivity = (
    <Link href={withQuery("/audit", { agentId })} className="small">
      All activity
    </Link>
  );
  return (
    <>
      <Section
        title="Unused approvals"
        aside={<span className="muted small">Open one to take it back</span>}
        requests={unused.data?.filter(isUnshown) ?? []}
      >
        {unused.hasNextPage && (
          <Button busy={unused.isFetchingNextPage} onClick={() => unused.fetchNextPage()}>
            Show older approvals
          </Button>
        )}
      </Section>
      <Section title="Earlier" aside={allActivity} requests={data?.items.filter(hasEnded).filter(isUnshown) ?? []} />
    </>
  );
}
