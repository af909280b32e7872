import { Bot, CheckCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAgents, useIsAdmin } from "../api/index.ts";
import { Button, ButtonLink, Empty, Loaded, plural } from "../ui/index.ts";
import { Place } from "./Place.tsx";
import { Recent } from "./Recent.tsx";
import { SelectionBar, useSelection } from "./Selection.tsx";
import { useQueue } from "./useQueue.ts";

interface QueueProps {
  /** Empty for every agent. */
  agentId: string;
  waiting: number;
  selecting: boolean;
  onSelectionDone(): void;
}

function AllClear(): ReactNode {
  const isAdmin = useIsAdmin();
  const hasNoAgents = useAgents().data?.length === 0;
  if (!(hasNoAgents && isAdmin)) {
    return (
      <Empty icon={CheckCheck} title="All clear">
        When an agent needs your say-so, its request appears here.
      </Empty>
    );
  }
  const start = (
    <ButtonLink href="/start" variant="primary">
      Set up your first agent
    </ButtonLink>
  );
  return (
    <Empty icon={Bot} title="No agents yet" action={start}>
      Name an agent, sign what it may do on its own, and try an approval.
    </Empty>
  );
}

export function Queue({ agentId, waiting, selecting, onSelectionDone }: QueueProps): ReactNode {
  const { query, places, openCount, showMore, noteClosed, clearClosed } = useQueue(agentId);
  const selection = useSelection();
  const [answered, setAnswered] = useState<string[]>([]);
  const noteAnswered = (ids: string[]): void => setAnswered((before) => [...before, ...ids]);
  const unshown = waiting - openCount;

  return (
    <Loaded query={query}>
      {() => (
        <>
          {places.length > 0 && (
            <ul className="plain-list stack" aria-label="Requests">
              {places.map((place) => (
                <Place
                  key={place.request.id}
                  {...place}
                  selection={selecting ? selection : null}
                  isAnswered={answered.includes(place.request.id)}
                  onAnswered={noteAnswered}
                  onClosed={noteClosed}
                />
              ))}
            </ul>
          )}
          {openCount > 0 && unshown > 0 && (
            <Button onClick={showMore}>Show more ({plural(unshown, "other request")})</Button>
          )}
          {openCount > 0 && places.length > openCount && (
            <Button variant="ghost" onClick={clearClosed}>
              Clear those that have ended
            </Button>
          )}
          {openCount === 0 && <AllClear />}
          {selecting ? (
            <SelectionBar
              picked={[...selection.picked.values()]}
              onSelectAll={selection.sweep}
              onAnswered={(ids) => {
                noteAnswered(ids);
                onSelectionDone();
              }}
            />
          ) : (
            <Recent agentId={agentId} except={places.map(({ request }) => request.id)} />
          )}
        </>
      )}
    </Loaded>
  );
}
