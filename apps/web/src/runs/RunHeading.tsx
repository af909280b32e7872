import type { RunSummary } from "@sayso/protocol/api";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Badge, Visible } from "../ui/index.ts";
import { RUN_STATES } from "./labels.ts";
import { RunFacts } from "./RunFacts.tsx";

/** Stands above a run's cards in the inbox. Its height does not change with the run's state. */
export function RunHeading({ run, agentName }: { run: RunSummary; agentName: string }): ReactNode {
  const { text, tone } = RUN_STATES[run.state];
  return (
    <header className="run-heading">
      <Link href={`/runs/${run.id}`}>
        <h2 className="grow">
          A run of <Visible text={agentName} />
        </h2>
        <Badge tone={tone}>{text}</Badge>
        <ChevronRight size={18} aria-hidden />
      </Link>
      <RunFacts place={run} />
    </header>
  );
}
