import type { HeldRequest } from "@sayso/protocol/api";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useSession } from "../api/index.ts";
import { Answers } from "../requests/Answers.tsx";
import { RequestCard, type RunParts } from "../requests/RequestCard.tsx";
import { hasApproved, useReading } from "../requests/reading.ts";
import { RequestRow, StandingNotice } from "../requests/StandingNotice.tsx";
import { Card, List } from "../ui/index.ts";
import { Pick } from "./Selection.tsx";
import type { Selection } from "./useSelection.ts";

interface PlaceProps {
  request: HeldRequest;
  selection: Selection | null;
  /** Stands above the card, and names the run of this card and those that follow. */
  heading: ReactNode;
  shownAbove: RunParts;
  /** Whether it was answered on this page. */
  isAnswered: boolean;
  onAnswered(): void;
}

/** One request in the inbox. Answered here, it folds up. Ended in any other way, it keeps its size. */
export function Place({ request, selection, heading, shownAbove, isAnswered, onAnswered }: PlaceProps): ReactNode {
  const { person } = useSession();
  const reading = useReading(request, true);
  const isPending = request.state === "pending";
  // An approval that leaves it waiting for others does not end it here.
  const [awaitedOthers, setAwaitedOthers] = useState(false);
  if (isPending && hasApproved(request, person.id) && !awaitedOthers) setAwaitedOthers(true);
  const isFolded = !isPending && isAnswered && !awaitedOthers;
  const element = useRef<HTMLLIElement>(null);
  const pendingHeight = useRef(0);

  useLayoutEffect(() => {
    const item = element.current;
    if (!item) return;
    if (isPending) pendingHeight.current = item.getBoundingClientRect().height;
    item.style.minHeight = isPending || isFolded ? "" : `${pendingHeight.current}px`;
  });
  useEffect(() => {
    // The button that had the focus is gone.
    if (isFolded && document.activeElement === document.body) element.current?.querySelector("a")?.focus();
  }, [isFolded]);

  function footer(): ReactNode {
    if (!isPending) return <StandingNotice request={request} brief />;
    if (selection) return <Pick request={request} reading={reading} selection={selection} />;
    return <Answers request={request} reading={reading} onAnswered={onAnswered} />;
  }

  return (
    <li ref={element} className="inbox-place" data-follows={shownAbove === "all" || undefined}>
      {heading}
      {isFolded ? (
        <Card>
          <List>
            <RequestRow request={request} />
          </List>
        </Card>
      ) : (
        <RequestCard request={request} reading={reading} shownAbove={shownAbove}>
          {footer()}
        </RequestCard>
      )}
    </li>
  );
}
