import type { Grant, Role } from "@sayso/protocol";
import type { ReactNode } from "react";
import { useAgents } from "../api/index.ts";
import { Checkbox, Choices, Visible } from "../ui/index.ts";

const ROLES: { value: Role; label: string; hint: string }[] = [
  { value: "approver", label: "Approver", hint: "Answers the requests of the agents that you choose." },
  { value: "auditor", label: "Auditor", hint: "Reads everything and changes nothing." },
  { value: "admin", label: "Admin", hint: "Signs mandates, answers any request and manages people." },
];

export function GrantFields({ grant, onChange }: { grant: Grant; onChange(grant: Grant): void }): ReactNode {
  const { role, agentIds } = grant;
  const agents = useAgents().data?.filter(({ id, revokedAt }) => !revokedAt || agentIds.includes(id));
  const assign = (id: string, assigned: boolean): void =>
    onChange({ role, agentIds: assigned ? [...agentIds, id].sort() : agentIds.filter((other) => other !== id) });
  return (
    <>
      <Choices
        label="Role"
        value={role}
        options={ROLES}
        onChange={(chosen) => onChange({ role: chosen, agentIds: [] })}
      />
      {role === "approver" && (
        <fieldset>
          <legend className="field-label">Agents</legend>
          {agents?.map(({ id, name }) => (
            <Checkbox
              key={id}
              label={<Visible text={name} />}
              checked={agentIds.includes(id)}
              onChange={(checked) => assign(id, checked)}
            />
          ))}
          {agents?.length === 0 && <p className="field-hint">There are no agents yet. You can assign some later.</p>}
        </fieldset>
      )}
    </>
  );
}
