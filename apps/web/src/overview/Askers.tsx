import type { Overview } from "@sayso/protocol/api";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useIsAdmin } from "../api/index.ts";
import { toolName } from "../calls/index.ts";
import { editorPath } from "../mandate/editor-path.ts";
import { Card, Meter, plural, Visible } from "../ui/index.ts";

type Asker = Overview["tools"][number] | Overview["rules"][number];

/** What to call an asker, and where the rule that would quiet it is. */
function leadOf(asker: Asker): { name: string; href: string; action: string } {
  const { id } = asker.agent;
  if ("tool" in asker)
    return {
      name: toolName(asker),
      href: editorPath(id, { server: asker.server, tool: asker.tool }),
      action: "Ask less",
    };
  if (asker.ruleId === null)
    return { name: "No rule covers the call", href: `${editorPath(id)}?suggest`, action: "Add a rule" };
  return { name: asker.ruleId, href: editorPath(id, { rule: asker.ruleId }), action: "Edit rule" };
}

export function Askers({ title, askers }: { title: string; askers: Asker[] }): ReactNode {
  const isAdmin = useIsAdmin();
  const most = askers[0]?.questions ?? 1;
  return (
    <Card title={title}>
      {askers.length === 0 && <p className="muted small">Nothing was asked in this time.</p>}
      <ol className="list" aria-label={title}>
        {askers.map((asker) => {
          const { name, href, action } = leadOf(asker);
          return (
            <li key={href}>
              <Link href={isAdmin ? href : editorPath(asker.agent.id)} className="list-row asker">
                <div className="grow">
                  <p className="row spread">
                    <span className="list-title">
                      <Visible text={name} />
                    </span>
                    <span className="small">{plural(asker.questions, "question")}</span>
                  </p>
                  <Meter share={asker.questions / most} />
                  <p className="row spread small">
                    <span className="muted">
                      <Visible text={asker.agent.name} />
                      {asker.otherAgents && ` and ${plural(asker.otherAgents, "other agent")}`}
                      {asker.approved > 0 && ` · ${asker.approved} approved`}
                      {asker.denied > 0 && ` · ${asker.denied} denied`}
                    </span>
                    <span className="asker-action">
                      {isAdmin ? action : "Mandate"}
                      <ChevronRight size={15} aria-hidden />
                    </span>
                  </p>
                </div>
              </Link>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
