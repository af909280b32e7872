import type { Agent } from "@sayso/protocol/api";
import { Plus, Tag, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useSession } from "../api/index.ts";
import { Badge, Button, ButtonLink, Card, ErrorNotice } from "../ui/index.ts";
import { changeLabel, LabelDialog } from "./LabelDialog.tsx";
import { labelPath } from "./names.ts";

export function AgentLabels({ agent, mayManage }: { agent: Agent; mayManage: boolean }): ReactNode {
  const seesAll = useSession().person.grant.role !== "approver";
  const [adding, setAdding] = useState(false);
  const remove = useAction((label: string) => changeLabel(label, { remove: [agent.id] }));
  if (!mayManage && agent.labels.length === 0) return null;
  const add = mayManage && (
    <Button size="small" icon={Plus} onClick={() => setAdding(true)}>
      Add label
    </Button>
  );
  return (
    <Card title="Labels" description="Agents with the same label can be signed for and frozen together." actions={add}>
      {agent.labels.length > 0 && (
        <ul className="plain-list row">
          {agent.labels.map((label) => (
            <li key={label} className="row">
              {seesAll ? (
                <ButtonLink href={labelPath(label)} size="small" icon={Tag}>
                  {label}
                </ButtonLink>
              ) : (
                <Badge icon={Tag}>{label}</Badge>
              )}
              {mayManage && (
                <Button
                  size="small"
                  variant="ghost"
                  icon={X}
                  aria-label={`Remove the label ${label}`}
                  onClick={() => remove.mutate(label)}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      <ErrorNotice error={remove.error} />
      {adding && <LabelDialog agents={[agent]} onClose={() => setAdding(false)} />}
    </Card>
  );
}
