import { type ReactNode, useState } from "react";
import { useTrust } from "../api/index.ts";
import { CopyBlock, Loaded, Segmented } from "../ui/index.ts";
import { waysIn } from "./ways-in.ts";

export interface SetupHints {
  folder?: string;
  /** The id of the way in that is shown first. */
  firstWay?: string;
}

/** Ready to paste while the key is known, which is only just after it was made. */
export function Setup({ agentKey, folder, firstWay = "mcp" }: { agentKey: string | null } & SetupHints): ReactNode {
  const [chosen, setChosen] = useState(firstWay);
  return (
    <Loaded query={useTrust()}>
      {({ publicUrl }) => {
        const ways = waysIn(publicUrl, agentKey ?? "YOUR_AGENT_KEY", folder ?? "/path/to/folder");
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
      }}
    </Loaded>
  );
}
