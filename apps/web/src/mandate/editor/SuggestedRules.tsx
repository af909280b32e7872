import { languageOf, type Mandate, readMandate } from "@sayso/mandate";
import { allowsEverything } from "@sayso/mandate/diff";
import { explainRule } from "@sayso/mandate/explain";
import { canonicalJson } from "@sayso/protocol";
import type { Suggestions } from "@sayso/protocol/api";
import { useQuery } from "@tanstack/react-query";
import { Check, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { api, SLOW_ANSWER_SECONDS, withQuery } from "../../api/index.ts";
import { toolName } from "../../calls/index.ts";
import { sameJson } from "../../signing/index.ts";
import { Button, Card, Loaded, plural, Visible } from "../../ui/index.ts";
import { RuleText, readingNow } from "../English.tsx";
import { editorPath } from "../editor-path.ts";
import type { Mandated } from "../useMandated.ts";
import { withAdditions } from "./with-rules.ts";

type Item = Suggestions["items"][number];

/** A suggestion's rules and sandbox lists, checked as any mandate is. */
function additionOf({ rules, sandbox }: Item): Mandate {
  return readMandate({ language: 2, name: "Suggestion", rules, ...(sandbox && { sandbox }) });
}

function Suggestion({ item, mandate, onAdd }: { item: Item; mandate: Mandate; onAdd(): void }): ReactNode {
  const addition = additionOf(item);
  const isAdded = sameJson(withAdditions(mandate, [addition]), mandate);
  const { calls, questions, approvals, example } = item;
  return (
    <li className="suggestion stack-sm">
      {addition.rules.map((rule) => (
        <RuleText key={rule.id} rule={explainRule(rule, readingNow(), languageOf(mandate))} />
      ))}
      {addition.sandbox && (
        <p className="rule-text">
          Let commands in the sandbox reach <Visible text={Object.values(addition.sandbox).flat().join(", ")} />.
        </p>
      )}
      <p className="suggestion-example small muted">
        For example{" "}
        <code>
          <Visible text={example} />
        </code>
      </p>
      <div className="row spread">
        <span className="muted small">
          {questions === calls ? "Asked" : "Seen"} {plural(calls, "time")}
          {questions > 0 && `, ${approvals} approved`}
        </span>
        <Button
          size="small"
          icon={isAdded ? Check : Plus}
          aria-disabled={isAdded || undefined}
          onClick={() => isAdded || onAdd()}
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
      <strong>{plural(questions, "call")}:</strong> {reason}{" "}
      {ruleIds.slice(0, 3).map((rule) => (
        <Link key={rule} href={editorPath(agentId, { rule })} className="suggestion-link">
          <Visible text={`Open rule “${rule}”`} />
        </Link>
      ))}
    </li>
  ));
}

interface SuggestedRulesProps {
  mandated: Mandated;
  mandate: Mandate;
  onChange(mandate: Mandate): void;
}

/** Rules for the routine calls that the draft leaves out or, when the address names a tool, for whatever that tool asks. */
export function SuggestedRules({ mandated: { agent }, mandate, onChange }: SuggestedRulesProps): ReactNode {
  const [query] = useSearchParams();
  const [server, tool] = [query.get("server"), query.get("tool")];
  // Taking a suggestion leaves the list as it is. Any other change to the draft has it worked out anew.
  const [taken, setTaken] = useState<{ from: Mandate; to: Mandate }>();
  const studied = taken && sameJson(taken.to, mandate) ? taken.from : mandate;
  const path = withQuery(`/v1/agents/${agent.id}/suggestions`, { server, tool });
  const suggestions = useQuery({
    queryKey: ["suggestions", path, canonicalJson(studied)],
    queryFn: ({ signal }) => api.ask<Suggestions>(path, { mandate: studied }, signal, SLOW_ANSWER_SECONDS),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const items = suggestions.data?.items ?? [];
  const isFocused = tool !== null || query.has("suggest");
  if (!isFocused && items.length === 0) return null;

  function add(chosen: Item[]): void {
    const to = withAdditions(mandate, chosen.map(additionOf));
    setTaken({ from: studied, to });
    onChange(to);
  }
  const blanket = studied.rules.find(allowsEverything);
  const subject =
    tool === null
      ? "For what this agent keeps doing, and your rules do not cover."
      : `What would quiet ${toolName({ server: server ?? "", tool })}.`;
  const addAll = items.length > 1 && (
    <Button size="small" onClick={() => add(items)}>
      Add all
    </Button>
  );
  return (
    <Card title="Suggested rules" description={<Visible text={subject} />} actions={addAll}>
      {blanket && items.length > 0 && (
        <p className="small">
          <Visible text={`These replace the rule “${blanket.id}”, which allows everything.`} /> For a coding agent, use
          a template first: it guards secrets and settings, and fewer rules will be left to suggest.
        </p>
      )}
      <Loaded query={suggestions}>
        {({ calls, obstacles }) => (
          <ul className="plain-list stack-sm" aria-label="Suggestions">
            {items.map((item) => (
              <Suggestion key={canonicalJson(item)} item={item} mandate={mandate} onAdd={() => add([item])} />
            ))}
            {isFocused && <Obstacles agentId={agent.id} obstacles={obstacles} />}
            {items.length === 0 && obstacles.length === 0 && (
              <li className="muted small">
                Nothing to suggest from {plural(calls, "call")}. A rule is suggested once like calls that your rules do
                not cover have run three times.
              </li>
            )}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
