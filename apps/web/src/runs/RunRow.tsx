import "./runs.css";
import type { Run } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Badge, ListRow, plural, Time, Visible } from "../ui/index.ts";
import { shortRepository } from "./labels.ts";
import { runLabel } from "./standing.ts";

export function RunRow({ run, ofOneAgent }: { run: Run; ofOneAgent?: boolean }): ReactNode {
  const { id, agent, task, repository, job, calls, startedAt } = run;
  const { text, tone } = runLabel(run);
  const title = task?.trim().split("\n")[0] || job?.name || (repository && shortRepository(repository)) || "A run";
  const notes = [!ofOneAgent && agent.name, plural(calls.allowed + calls.denied + calls.held, "call")];
  return (
    <ListRow
      href={`/runs/${id}`}
      title={
        <span className="run-title">
          <Visible text={title.slice(0, 200)} />
        </span>
      }
      detail={
        <>
          <Visible text={notes.filter(Boolean).join(" · ")} /> · <Time at={startedAt} />
        </>
      }
      trailing={<Badge tone={tone}>{text}</Badge>}
    />
  );
}
