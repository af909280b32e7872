import type { HeldRequest, Page } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useApi, withQuery } from "../api/index.ts";
import { RequestRow } from "../requests/StandingNotice.tsx";
import { Card, List } from "../ui/index.ts";

/** What was asked lately, and what came of it. */
export function Recent({ agentId, except }: { agentId: string; except: string[] }): ReactNode {
  const { data } = useApi<Page<HeldRequest>>("requests", withQuery("/v1/requests", { agentId, limit: 10 }));
  const ended = data?.items.filter(({ id, state }) => state !== "pending" && !except.includes(id)) ?? [];
  if (ended.length === 0) return null;
  return (
    <section className="stack-sm inbox-recent">
      <div className="row spread">
        <h2>Earlier</h2>
        <Link href={withQuery("/audit", { agentId })} className="small">
          All activity
        </Link>
      </div>
      <Card>
        <List>
          {ended.map((request) => (
            <RequestRow key={request.id} request={request} />
          ))}
        </List>
      </Card>
    </section>
  );
}
