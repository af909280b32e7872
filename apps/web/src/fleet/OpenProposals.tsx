import type { Page, ProposalSummary } from "@sayso/protocol/api";
import { GitPullRequest } from "lucide-react";
import type { ReactNode } from "react";
import { useApi, useIsAdmin } from "../api/index.ts";
import { Card, List, ListRow, plural, Time, Visible } from "../ui/index.ts";

export function OpenProposals({ label }: { label?: string }): ReactNode {
  const all = useApi<Page<ProposalSummary>>("agents", useIsAdmin() ? "/v1/proposals?state=open&limit=100" : null).data
    ?.items;
  const open = all?.filter((proposal) => !label || proposal.label === label);
  if (!open?.length) return null;
  return (
    <Card title={`${plural(open.length, "proposed mandate")} to review`}>
      <List>
        {open.map(({ id, name, agentCount, proposedBy, proposedAt }) => (
          <ListRow
            key={id}
            href={`/proposals/${id}`}
            leading={<GitPullRequest size={20} aria-hidden />}
            title={<Visible text={name} />}
            detail={
              <>
                For {plural(agentCount, "agent")}, from <Visible text={proposedBy.name} /> <Time at={proposedAt} />
              </>
            }
          />
        ))}
      </List>
    </Card>
  );
}
