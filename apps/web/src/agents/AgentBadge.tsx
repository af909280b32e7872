import type { Agent } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { useSession } from "../api/index.ts";
import { Badge, useNow } from "../ui/index.ts";

const SOON_MS = 7 * 24 * 3_600_000;

/** The one thing most worth knowing about an agent's state. */
export function AgentBadge({ agent }: { agent: Agent }): ReactNode {
  const { allFrozen } = useSession();
  const now = useNow();
  const { mandate } = agent;
  const left = mandate?.expiresAt ? Date.parse(mandate.expiresAt) - now : Number.POSITIVE_INFINITY;
  if (agent.revokedAt) return <Badge>Revoked</Badge>;
  if (agent.frozen || allFrozen) return <Badge tone="info">Frozen</Badge>;
  if (agent.needsKey) return <Badge tone="danger">Needs a new key</Badge>;
  if (!mandate) return <Badge tone="warn">No mandate</Badge>;
  if (mandate.revoked) return <Badge tone="warn">Mandate revoked</Badge>;
  if (left <= 0) return <Badge tone="warn">Mandate expired</Badge>;
  if (left < SOON_MS) return <Badge tone="warn">Mandate expires soon</Badge>;
  return <Badge tone="ok">Active</Badge>;
}
