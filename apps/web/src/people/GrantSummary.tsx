import type { Grant } from "@sayso/protocol";
import type { ReactNode } from "react";
import { useAgents } from "../api/index.ts";
import { Visible } from "../ui/index.ts";

/** `Approver for Support agent and Deploy bot` */
export function GrantSummary({ grant: { role, agentIds } }: { grant: Grant }): ReactNode {
  const agents = useAgents().data;
  if (role !== "approver") return role === "admin" ? "Admin" : "Auditor";
  const names = agentIds.map((id) => agents?.find((agent) => agent.id === id)?.name ?? id);
  return <Visible text={`Approver for ${new Intl.ListFormat("en").format(names) || "no agent yet"}`} />;
}
