import { languageOf, type Mandate, type Rule } from "@sayso/mandate";
import { mergeMandates } from "@sayso/mandate/diff";
import { type ReactNode, useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import { sameJson } from "../../signing/index.ts";
import { Button, Notice, toast, Visible } from "../../ui/index.ts";
import type { Mandated } from "../useMandated.ts";
import { RuleDialog } from "./RuleDialog.tsx";
import { RuleList } from "./RuleList.tsx";
import { fieldsOf, isTouched, type RuleFields, sourceOf } from "./rule-fields.ts";
import { SettingsDialog } from "./SettingsDialog.tsx";
import { settingFields, settingsTouched } from "./setting-fields.ts";
import { TemplateDialog } from "./TemplateDialog.tsx";
import { type Forms, useForms } from "./useForms.ts";

interface RulesViewProps {
  mandated: Mandated;
  mandate: Mandate;
  onChange(mandate: Mandate): void;
  onFormOpen(open: boolean): void;
}

function Unfinished({ title, onResume, onDrop }: { title: string; onResume(): void; onDrop(): void }): ReactNode {
  const actions = (
    <span className="row">
      <Button size="small" variant="ghost" onClick={onDrop}>
        Drop it
      </Button>
      <Button size="small" onClick={onResume}>
        Continue
      </Button>
    </span>
  );
  return (
    <Notice tone="info" title={<Visible text={title} />} action={actions}>
      What you typed is kept. It is not in your draft until you save it.
    </Notice>
  );
}

function unfinishedTitle(fields: RuleFields): string {
  const source = sourceOf(fields);
  if (source) return `Unfinished changes to the rule “${source.id}”`;
  return fields.tool.trim() ? `An unfinished rule for ${fields.tool}` : "An unfinished rule";
}

/** The draft with a form's rule. Whatever another tab has changed in that rule stays, unless the form changed it too. */
function withSaved(mandate: Mandate, source: Rule | undefined, saved: Rule): Mandate {
  const at = mandate.rules.findIndex(({ id }) => id === source?.id);
  if (!source || at === -1) return { ...mandate, rules: [...mandate.rules, saved] };
  const alone = (rule: Rule): Mandate => ({ ...mandate, rules: [{ ...rule, id: saved.id }] });
  const { rules } = mergeMandates(alone(source), alone(saved), alone(mandate.rules[at] as Rule), () => "mine").mandate;
  return { ...mandate, rules: mandate.rules.toSpliced(at, 1, ...rules) };
}

/** The draft as a list of rules, with the forms that change it. A form lasts until it is saved or cancelled. */
export function RulesView({ mandated: { agent, latest }, mandate, onChange, onFormOpen }: RulesViewProps): ReactNode {
  const rules = useForms(`rule.${agent.id}`, fieldsOf());
  const settings = useForms(`settings.${agent.id}`, settingFields(mandate));
  const [choosingTemplate, setChoosingTemplate] = useState(false);
  const [query, setQuery] = useSearchParams();

  useEffect(() => {
    const wanted = query.get("rule");
    if (wanted === null) return;
    const linked = mandate.rules.find(({ id }) => id === wanted);
    if (!linked) toast("That rule is no longer in the mandate.");
    else if (!rules.open) editRule(linked);
    setQuery({}, { replace: true });
  });

  function show<Fields>(forms: Forms<Fields>, fresh: Fields, unfinished: Fields | undefined): void {
    onFormOpen(true);
    if (unfinished) forms.resume(unfinished);
    else forms.start(fresh);
  }
  function editRule(chosen?: Rule): void {
    show(rules, fieldsOf(chosen), chosen && rules.aside.find((fields) => sourceOf(fields)?.id === chosen.id));
  }
  /** Without a mandate, the form was cancelled. */
  function finish(changed?: Mandate): void {
    if (changed) onChange(changed);
    else onFormOpen(false);
    rules.drop(rules.open);
    settings.drop(settings.open);
    setChoosingTemplate(false);
  }
  /** Escape and the close button keep what was typed. */
  function leave(forms: { setAside(): void }, hasTyping: boolean): void {
    if (hasTyping) {
      onFormOpen(false);
      forms.setAside();
    } else finish();
  }
  const unfinished = <Fields,>(forms: Forms<Fields>, fields: Fields, title: string, at: number): ReactNode => (
    <Unfinished key={at} title={title} onResume={() => show(forms, fields, fields)} onDrop={() => forms.drop(fields)} />
  );

  const [rule, setting] = [rules.open, settings.open];
  const source = rule && sourceOf(rule);
  const others = mandate.rules.filter(({ id }) => id !== source?.id);
  return (
    <>
      {rules.aside.filter(isTouched).map((fields, at) => unfinished(rules, fields, unfinishedTitle(fields), at))}
      {settings.aside
        .filter(settingsTouched)
        .map((fields, at) => unfinished(settings, fields, `Unfinished changes to the ${fields.form}`, at))}
      <RuleList
        mandate={mandate}
        signed={latest}
        onEdit={editRule}
        onSettings={(form) =>
          show(
            settings,
            settingFields(mandate, form),
            settings.aside.find((fields) => fields.form === form),
          )
        }
        onTemplates={() => setChoosingTemplate(true)}
      />
      {rule && (
        <RuleDialog
          fields={rule}
          others={others}
          language={languageOf(mandate)}
          isOutdated={source !== undefined && !mandate.rules.some((each) => sameJson(each, source))}
          onChange={rules.change}
          onSave={(saved, language) =>
            finish(withSaved(language === 1 ? mandate : { ...mandate, language }, source, saved))
          }
          onRemove={() => finish({ ...mandate, rules: others })}
          onCancel={() => finish()}
          onClose={() => leave(rules, isTouched(rule))}
        />
      )}
      {setting && (
        <SettingsDialog
          mandate={mandate}
          fields={setting}
          onChange={settings.change}
          onSave={finish}
          onCancel={() => finish()}
          onClose={() => leave(settings, settingsTouched(setting))}
        />
      )}
      {choosingTemplate && (
        <TemplateDialog
          mandate={mandate}
          isBlank={!latest && mandate.rules.length === 0}
          onUse={finish}
          onClose={() => setChoosingTemplate(false)}
        />
      )}
    </>
  );
}
