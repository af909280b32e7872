import "./inbox.css";
import type { ReactNode } from "react";
import { RunHeading } from "../runs/RunHeading.tsx";
import { Place } from "./Place.tsx";
import type { Card } from "./useQueue.ts";
import type { Selection } from "./useSelection.ts";

interface CardsProps {
  cards: Card[];
  selection?: Selection | null;
  /** The page itself is about the run of these cards. */
  inRun?: boolean;
  /** The requests that were answered on this page. */
  answered: string[];
  onAnswered(ids: string[]): void;
}

export function Cards({ cards, selection = null, inRun, answered, onAnswered }: CardsProps): ReactNode {
  if (cards.length === 0) return null;
  return (
    <ul className="plain-list stack" aria-label="Requests">
      {cards.map(({ request, run }, index) => {
        const leads = !inRun && run !== null && run.id !== cards[index - 1]?.run?.id;
        return (
          <Place
            key={request.id}
            request={request}
            selection={selection}
            heading={leads && <RunHeading run={run} agentName={request.agent.name} />}
            shownAbove={leads ? "place" : run ? "all" : "nothing"}
            isAnswered={answered.includes(request.id)}
            onAnswered={() => onAnswered([request.id])}
          />
        );
      })}
    </ul>
  );
}
