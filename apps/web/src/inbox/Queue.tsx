import { Bot, CheckCheck } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useAgents, useIsAdmin } from "../api/index.ts";
import { Button, ButtonLink, Empty, Loaded, plural } from "../ui/index.ts";
import { Cards } from "./Cards.tsx";
import { Recent } from "./Recent.tsx";
import { SelectionBar } from "./Selection.tsx";
import { isPending, useQueue } from "./useQueue.ts";
import type { Selection } from "./useSelection.ts";

interface QueueProps {
  /** Empty for every agent. */
  agentId: string;
  waiting: number;
  selection: Selection | null;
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

export function Queue({ agentId, waiting, selection, onSelectionDone }: QueueProps): ReactNode {
  const { query, standings, cards, showMore, showMany, clearEnded } = useQueue({ agentId }, [
    ...(selection?.picked.keys() ?? []),
  ]);
  const [answered, setAnswered] = useState<string[]>([]);
  const noteAnswered = (ids: string[]): void => setAnswered((before) => [...before, ...ids]);
  const requests = cards.map(({ request }) => request);
  const openCount = requests.filter(isPending).length;
  const unshown = waiting - openCount;

  useEffect(() => void (standings && selection?.follow(standings)), [standings]);

  async function selectAll(): Promise<void> {
    selection?.pick(requests);
    if (unshown > 0) selection?.pick(await showMany());
  }

  return (
    <Loaded query={query}>
      {() => (
        <>
          <Cards cards={cards} selection={selection} answered={answered} onAnswered={noteAnswered} />
          {openCount > 0 && unshown > 0 && (
            <Button onClick={showMore}>Show more ({plural(unshown, "other request")})</Button>
          )}
          {openCount > 0 && cards.length > openCount && (
            <Button variant="ghost" onClick={clearEnded}>
              Clear those that have ended
            </Button>
          )}
          {openCount === 0 && <AllClear />}
          {selection ? (
            <SelectionBar
              selection={selection}
              agentId={agentId}
              onSelectAll={selectAll}
              onAnswered={(ids) => {
                noteAnswered(ids);
                onSelectionDone();
              }}
            />
          ) : (
            <Recent agentId={agentId} except={requests.map(({ id }) => id)} />
          )}
        </>
      )}
    </Loaded>
  );
}
