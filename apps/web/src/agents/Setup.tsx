import type { Mandate } from "@sayso/mandate";
import type { Agent, MandateVersion, Page } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { useApi, useTrust } from "../api/index.ts";
import { CopyBlock, Loaded, Segmented } from "../ui/index.ts";
import { likeliestWay, type WayIn, waysIn } from "./ways-in.ts";

function Ways({ ways, first }: { ways: WayIn[]; first: string }): ReactNode {
  const [chosen = first, setChosen] = useState<string>();
  const way = ways.find(({ id }) => id === chosen);
  return (
    <>
      <Segmented
        label="Way in"
        value={chosen}
        options={ways.map(({ id, label }) => ({ value: id, label }))}
        onChange={setChosen}
      />
      <p className="muted small">{way?.summary}</p>
      {way?.snippets.map((snippet) => (
        <CopyBlock key={snippet.label} {...snippet} />
      ))}
    </>
  );
}

/** What to paste, fitted to the agent's mandate. The key is known only just after it was made. */
export function Setup({ agent, agentKey }: { agent: Agent; agentKey: string | null }): ReactNode {
  const trust = useTrust();
  const versions = useApi<Page<MandateVersion>>("agents", `/v1/agents/${agent.id}/mandates?limit=1`);
  return (
    <Loaded query={trust}>
      {({ publicUrl }) => (
        <Loaded query={versions}>
          {({ items: [newest] }) => {
            const mandate = newest?.mandate as Mandate | undefined;
            return (
              <Ways ways={waysIn(publicUrl, agentKey ?? "YOUR_AGENT_KEY", mandate)} first={likeliestWay(mandate)} />
            );
          }}
        </Loaded>
      )}
    </Loaded>
  );
}
