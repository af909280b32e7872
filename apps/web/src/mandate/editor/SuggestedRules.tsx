import { type Mandate, readMandate } from "@sayso/mandate";
import { explainRule } from "@sayso/mandate/explain";
import { canonicalJson } from "@sayso/protocol";
import type { Suggestions } from "@sayso/protocol/api";
import { Check, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { useApi, withQuery } from "../../api/index.ts";
import { toolName } from "../../calls/index.ts";
import { Button, Card, Loaded, plural, Visible } from "../../ui/index.ts";
import { RuleText, readingNow } from "../English.tsx";
import { editorPath } from "../editor-path.ts";
import type { Mandated } from "../useMandated.ts";
import { withRules } from "./with-rules.ts";

interface Editing {
  mandate: Mandate;
  onChange(mandate: Mandate): void;
}

function Suggestion({ item, mandate, onChange }: { item: Suggestions["items"][number] } & Editing): ReactNode {
  const { rules } = readMandate({ name: "Suggestion", rules: item.rules });
  const amended = withRules(mandate, rules);
  const isAdded = amended.rules.length === mandate.rules.length;
  return (
    <li className="suggestion stack-sm">
      {rules.map((rule) => (
        <RuleText key={rule.id} rule={explainRule(rule, readingNow())} />
      ))}
      <div className="row spread">
        <span className="muted small">
          Asked {plural(item.questions, "time")}, {item.approvals} approved
        </span>
        <Button
          size="small"
          icon={isAdded ? Check : Plus}
          aria-disabled={isAdded || undefined}
          onClick={() => isAdded || onChange(amended)}
        >
          {isAdded ? "In your draft" : "Add to draft"}
        </Button>
      </div>
    </li>
  );
}

function Obstacles({ agentId, obstacles }: { agentId: string; obstacles: Suggestions["obstacles"] }): ReactNode {
  return obstacles.map(({ reason, ruleIds, questions }) => (
    <li key={reason + ruleIds.join()} className="suggestion small">
      <strong>{plural(questions, "question")}:</strong> {reason}{" "}
      {ruleIds.slice(0, 3).map((rule) => (
        <Link key={rule} href={editorPath(agentId, { rule })} className="suggestion-link">
          <Visible text={`Open rule “${rule}”`} />
        </Link>
      ))}
    </li>
  ));
}

/** Rules for what people keep approving or, when the address names a tool, for whatever that tool asks. */
export function SuggestedRules({ mandated: { agent }, ...editing }: { mandated: Mandated } & Editing): ReactNode {
  const [query] = useSearchParams();
  const [server, tool] = [query.get("server"), query.get("tool")];
  const path = withQuery(`/v1/agents/${agent.id}/suggestions`, { server, tool });
  const suggestions = useApi<Suggestions>(null, path, { refetchOnWindowFocus: false, gcTime: 0 });
  const isFocused = tool !== null || query.has("suggest");
  if (!isFocused && !suggestions.data?.items.length) return null;
  const subject =
    tool === null
      ? "From the calls that you keep approving."
      : `What would quiet ${toolName({ server: server ?? "", tool })}.`;
  return (
    <Card title="Suggested rules" description={<Visible text={subject} />}>
      <Loaded query={suggestions}>
        {({ items, obstacles }) => (
          <ul className="plain-list stack-sm" aria-label="Suggestions">
            {items.map((item) => (
              <Suggestion key={canonicalJson(item.rules)} item={item} {...editing} />
            ))}
            {isFocused && <Obstacles agentId={agent.id} obstacles={obstacles} />}
            {items.length === 0 && obstacles.length === 0 && (
              <li className="muted small">
                Nothing to suggest yet. A rule is suggested once like calls have been approved a few times.
              </li>
            )}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
