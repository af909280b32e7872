import type { Mandate, Rule } from "@sayso/mandate";
import { type ReactNode, useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import { toast } from "../../ui/index.ts";
import type { Mandated } from "../useMandated.ts";
import { RuleDialog } from "./RuleDialog.tsx";
import { RuleList } from "./RuleList.tsx";
import { fieldsOf, type RuleFields, sourceOf } from "./rule-fields.ts";
import { type SettingFields, SettingsDialog, settingFields } from "./SettingsDialog.tsx";
import { TemplateDialog } from "./TemplateDialog.tsx";
import { useSaved } from "./useSaved.ts";

interface RulesViewProps {
  mandated: Mandated;
  mandate: Mandate;
  onChange(mandate: Mandate): void;
  onFormOpen(open: boolean): void;
}

/** The draft as a list of rules, with the forms that change it. An open form outlasts a reload too. */
export function RulesView({ mandated: { agent, latest }, mandate, onChange, onFormOpen }: RulesViewProps): ReactNode {
  const [rule, setRule] = useSaved<RuleFields>(`rule.${agent.id}`);
  const [settings, setSettings] = useSaved<SettingFields>(`settings.${agent.id}`);
  const [choosingTemplate, setChoosingTemplate] = useState(false);
  const [query, setQuery] = useSearchParams();

  useEffect(() => {
    const wanted = query.get("rule");
    if (wanted === null) return;
    const linked = mandate.rules.find(({ id }) => id === wanted);
    if (!linked) toast("That rule is no longer in the mandate.");
    else if (!rule) editRule(linked);
    setQuery({}, { replace: true });
  });

  const editedId = rule && sourceOf(rule)?.id;
  const others = mandate.rules.filter(({ id }) => id !== editedId);
  function editRule(chosen?: Rule): void {
    onFormOpen(true);
    setRule(fieldsOf(chosen));
  }
  function editSettings(): void {
    onFormOpen(true);
    setSettings(settingFields(mandate));
  }
  /** Without a mandate, the form was cancelled. */
  function finish(changed?: Mandate): void {
    if (changed) onChange(changed);
    else onFormOpen(false);
    setRule(null);
    setSettings(null);
    setChoosingTemplate(false);
  }
  function saveRule(saved: Rule): void {
    const at = mandate.rules.findIndex(({ id }) => id === editedId);
    finish({ ...mandate, rules: at === -1 ? [...mandate.rules, saved] : mandate.rules.with(at, saved) });
  }

  return (
    <>
      <RuleList
        mandate={mandate}
        signed={latest}
        onEdit={editRule}
        onSettings={editSettings}
        onTemplates={() => setChoosingTemplate(true)}
      />
      {rule && (
        <RuleDialog
          fields={rule}
          others={others}
          onChange={setRule}
          onSave={saveRule}
          onRemove={() => finish({ ...mandate, rules: others })}
          onClose={() => finish()}
        />
      )}
      {settings && (
        <SettingsDialog
          mandate={mandate}
          fields={settings}
          onChange={setSettings}
          onSave={finish}
          onClose={() => finish()}
        />
      )}
      {choosingTemplate && (
        <TemplateDialog mandate={mandate} onUse={finish} onClose={() => setChoosingTemplate(false)} />
      )}
    </>
  );
}
