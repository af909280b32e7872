import "./audit.css";
import type { Evidence } from "@sayso/protocol";
import type { Activity } from "@sayso/protocol/api";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useParams } from "wouter";
import { ApiError, api, hasCode, useApi, useIsAdmin } from "../api/index.ts";
import { CallView, toolName } from "../calls/index.ts";
import { NotFound } from "../shell/NotFound.tsx";
import { Badge, ButtonLink, Card, Loaded, Page, Time, Visible } from "../ui/index.ts";
import { NotVerified } from "../verify/Result.tsx";
import { Assurance, OtherFingerprint } from "./Assurance.tsx";
import { EraseCall } from "./EraseCall.tsx";
import { labelOf } from "./labels.ts";
import { type ProvedStory, proveStory } from "./prove-story.ts";
import { Story } from "./Story.tsx";

function CallCard({
  story: { call, editedCall, finding },
  activity,
}: {
  story: ProvedStory;
  activity: Activity;
}): ReactNode {
  const { text, tone } = labelOf(finding);
  const isOpen = activity.request?.state === "pending" || activity.request?.state === "approved";
  const mayErase = useIsAdmin() && call && !isOpen;
  return (
    <Card>
      <div className="card-header">
        <h2>
          <Visible text={toolName(call ?? activity)} />
        </h2>
        <Badge tone={tone}>{text}</Badge>
        <p>
          <Link href={`/agents/${finding.agentId}`}>
            <Visible text={finding.agentName} />
          </Link>{" "}
          · <Time at={finding.time} />
          {activity.runId && (
            <>
              {" "}
              · <Link href={`/runs/${activity.runId}`}>Its run</Link>
            </>
          )}
        </p>
      </div>
      {editedCall && <h3>What the agent asked for</h3>}
      {call ? <CallView call={call} /> : <p className="muted">The arguments were erased. The log keeps their hash.</p>}
      {editedCall && <h3>What was approved in its place</h3>}
      {editedCall && <CallView call={editedCall} />}
      <div className="row spread">
        <p className="muted small grow">
          <Visible text={activity.reason} />
        </p>
        {mayErase && <EraseCall index={activity.index} agentName={finding.agentName} />}
        {isOpen && <ButtonLink href={`/requests/${activity.request?.id}`}>Open the request</ButtonLink>}
      </div>
    </Card>
  );
}

function Decision({ activity, index }: { activity: Activity; index: number }): ReactNode {
  const evidencePath = `/v1/audit/decisions/${index}/evidence`;
  const { outcome, erased, request } = activity;
  // Evidence can be large, so it is fetched again only when the story has moved on.
  const proved = useQuery({
    queryKey: ["evidence", index, outcome, erased, request?.state, request?.approvals],
    queryFn: async ({ signal }) => proveStory(await api.get<Evidence>(evidencePath, signal), index),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
  if (proved.error && !(proved.error instanceof ApiError)) return <NotVerified error={proved.error} />;
  return (
    <Loaded query={proved}>
      {(story) => (
        <>
          <OtherFingerprint story={story} />
          <CallCard story={story} activity={activity} />
          <Story story={story} activity={activity} />
          <Assurance story={story} evidencePath={evidencePath} />
        </>
      )}
    </Loaded>
  );
}

export default function DecisionPage(): ReactNode {
  const { index: typed = "" } = useParams();
  const index = Number(typed);
  const isIndex = /^\d{1,15}$/.test(typed);
  const query = useApi<Activity>("log", isIndex ? `/v1/audit/decisions/${index}` : null);
  if (!isIndex || hasCode(query.error, "not_found")) return <NotFound />;
  return (
    <Page title={`Entry ${index}`} back={{ href: "/audit", label: "Activity" }}>
      <Loaded query={query}>{(activity) => <Decision activity={activity} index={index} />}</Loaded>
    </Page>
  );
}
