import type { Named } from "@sayso/protocol/api";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Visible } from "../ui/index.ts";
import { describeMoment } from "./moments.ts";
import type { Filters } from "./useFilters.ts";

interface Props {
  filters: Filters;
  names: Named[];
  change(change: Partial<Filters>): void;
}

/** The filters that are in use while their fields are folded away. A tap removes one. */
export function FilterChips({ filters: { agentId, personId, tool, from, to }, names, change }: Props): ReactNode {
  const nameOf = (id: string): string => names.find((named) => named.id === id)?.name ?? id;
  const chips = Object.entries({
    agentId: agentId && `Agent: ${nameOf(agentId)}`,
    personId: personId && `Answered by ${nameOf(personId)}`,
    tool: tool && `Tool: ${tool}`,
    from: from && `From ${describeMoment(from)}`,
    to: to && `Until ${describeMoment(to)}`,
  }).filter(([, text]) => text);
  if (chips.length === 0) return null;
  return (
    <div className="row audit-chips">
      {chips.map(([name, text]) => (
        <Button key={name} size="small" icon={X} onClick={() => change({ [name]: "" })}>
          <span className="sr-only">Remove the filter</span>
          <span>
            <Visible text={text} />
          </span>
        </Button>
      ))}
    </div>
  );
}
