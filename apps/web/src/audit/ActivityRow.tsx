import type { Activity } from "@sayso/protocol/api";
import { PencilLine } from "lucide-react";
import type { ReactNode } from "react";
import { toolName } from "../calls/index.ts";
import { Badge, ListRow, Time, Visible } from "../ui/index.ts";
import { labelOf, listed } from "./labels.ts";

export function ActivityRow({ activity, inRun }: { activity: Activity; inRun?: boolean }): ReactNode {
  const { index, time, agent, preview, erased, people, outcome, verdict, request, edited } = activity;
  const { text, tone } = labelOf(activity);
  // Amber is for what still needs someone.
  const isSettledHold = verdict === "hold" && request?.state !== "pending";
  const ranEdited = edited && verdict === "allow";
  const names = listed(people.map(({ name }) => name));
  const notes = [
    request?.state === "denied" && names && `${request.answered ? "answered" : "denied"} by ${names}`,
    (request?.state === "approved" || request?.state === "used") &&
      `${edited ? "edited and approved" : "approved"} by ${names}`,
    verdict === "hold" && request?.state === "pending" && "waiting",
    verdict === "hold" && request?.state === "expired" && "expired",
    verdict === "hold" && request?.state === "released" && "now allowed",
    outcome === "error" && "ended in an error",
    outcome === "not_forwarded" && "did not run",
    erased && "arguments erased",
  ];
  return (
    <ListRow
      href={`/audit/${index}`}
      title={<Visible text={toolName(activity)} />}
      detail={
        <>
          {preview && (
            <code className="audit-preview">
              <Visible text={preview.replace(/[\n\t]+/g, " ")} />
            </code>
          )}
          <Visible text={[!inRun && agent.name, ...notes].flatMap((note) => (note ? `${note} · ` : [])).join("")} />
          <Time at={time} />
        </>
      }
      trailing={
        <Badge tone={isSettledHold ? "neutral" : tone} icon={ranEdited ? PencilLine : undefined}>
          {ranEdited ? "Edited" : text}
        </Badge>
      }
    />
  );
}
