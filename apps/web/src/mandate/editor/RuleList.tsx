import { type Effect, languageOf, type Mandate, type Rule } from "@sayso/mandate";
import { explainMandate, explainRule, SETTING_SENTENCES } from "@sayso/mandate/explain";
import { canonicalJson, visibleText } from "@sayso/protocol";
import { LayoutTemplate, PencilLine, Plus, ScrollText } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Badge, Button, Card, Empty, TextField, Visible } from "../../ui/index.ts";
import { EFFECTS, RuleText, readingNow } from "../English.tsx";
import { FoldedRules, MOST_RULES_UNFOLDED } from "../FoldedRules.tsx";
import { Lines } from "../Words.tsx";
import type { SettingFields } from "./setting-fields.ts";

const RULES_WITHOUT_SEARCH = 12;

interface RuleListProps {
  mandate: Mandate;
  /** The newest signed version, to mark what differs from it. */
  signed: Mandate | null;
  onEdit(rule?: Rule): void;
  onSettings(form: SettingFields["form"]): void;
  onTemplates(): void;
}

function Rules({ mandate, signed, onEdit }: RuleListProps): ReactNode {
  const [search, setSearch] = useState("");
  const rows = useMemo(() => {
    const reading = readingNow();
    const before = new Map(signed?.rules.map((rule) => [rule.id, canonicalJson(rule)]));
    return mandate.rules.map((rule) => {
      const mark = before.has(rule.id) ? before.get(rule.id) !== canonicalJson(rule) && "Changed" : "New";
      return { rule, mark, english: explainRule(rule, reading, languageOf(mandate)) };
    });
  }, [mandate, signed]);
  const wanted = search.trim().toLowerCase();
  const found = rows.filter(({ english }) =>
    `${english.id} ${english.description ?? ""} ${english.text}`.toLowerCase().includes(wanted),
  );
  const folded = found.length > MOST_RULES_UNFOLDED;

  function group(effect: Effect): ReactNode {
    const { heading, tone, icon: Icon } = EFFECTS[effect];
    const members = found.filter(({ rule }) => rule.effect === effect);
    return (
      members.length > 0 && (
        <div data-tone={tone}>
          <h3 className="summary-heading">
            <Icon size={16} aria-hidden />
            {heading}
          </h3>
          <ul className="list" aria-label={heading}>
            {members.map(({ rule, mark, english }) => (
              <li key={rule.id} className="rule-row">
                {folded ? <FoldedRules rules={[english]} withId /> : <RuleText rule={english} />}
                <div className="rule-row-side">
                  <Button
                    variant="ghost"
                    size="small"
                    icon={PencilLine}
                    aria-label={`Edit rule ${visibleText(rule.id)}`}
                    onClick={() => onEdit(rule)}
                  />
                  {mark && <Badge tone="info">{mark}</Badge>}
                </div>
              </li>
            ))}
          </ul>
        </div>
      )
    );
  }
  return (
    <>
      {(rows.length > RULES_WITHOUT_SEARCH || search) && (
        <TextField label="Find a rule" type="search" value={search} onChange={setSearch} />
      )}
      {group("allow")}
      {group("hold")}
      {group("deny")}
      {found.length === 0 && <p className="muted">No rule mentions that.</p>}
    </>
  );
}

export function RuleList(props: RuleListProps): ReactNode {
  const { mandate, onEdit, onSettings, onTemplates } = props;
  const { terms } = explainMandate({ ...mandate, sandbox: undefined, rules: [] }, readingNow());
  const actions = (
    <>
      <Button size="small" icon={LayoutTemplate} onClick={onTemplates}>
        Templates
      </Button>
      <Button size="small" icon={Plus} onClick={() => onEdit()}>
        Add rule
      </Button>
    </>
  );
  const edit = (form: SettingFields["form"]): ReactNode => (
    <Button size="small" icon={PencilLine} onClick={() => onSettings(form)}>
      Edit<span className="sr-only"> {form}</span>
    </Button>
  );
  return (
    <>
      <Card title="Rules" actions={actions}>
        {mandate.rules.length > 0 ? (
          <Rules {...props} />
        ) : (
          <Empty icon={ScrollText} title="No rules yet">
            Start from a template, or add a rule for what this agent may do on its own.
          </Empty>
        )}
      </Card>
      <Card title="Sandbox" actions={edit("sandbox")} description="For an agent that is started with sayso run.">
        {languageOf(mandate) === 1 ? (
          <p className="muted small">This mandate is in language 1, which has no sandbox.</p>
        ) : (
          <div className="rule-text">
            <Lines phrases={[SETTING_SENTENCES.sandbox(mandate, readingNow())]} as="p" />
          </div>
        )}
      </Card>
      <Card title="Settings" actions={edit("settings")} description={<Visible text={mandate.name} />}>
        <div className="rule-text">
          <Lines phrases={terms} as="p" />
        </div>
      </Card>
    </>
  );
}
