import type { Effect, Language, Rule } from "@sayso/mandate";
import { explainRule } from "@sayso/mandate/explain";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { Button, Dialog, Form, Notice, Segmented, TextField } from "../../ui/index.ts";
import { EFFECTS, RuleText, readingNow } from "../English.tsx";
import { Conditions } from "./ConditionForm.tsx";
import { LanguageNotice } from "./LanguageNotice.tsx";
import { LimitForm } from "./LimitForm.tsx";
import { amountArgOf, type RuleFields, readFields } from "./rule-fields.ts";
import { SubjectForm } from "./SubjectForm.tsx";
import { faultAt } from "./typed-values.ts";

const OPTIONS = Object.entries(EFFECTS).map(([value, { label }]) => ({ value: value as Effect, label }));

interface RuleDialogProps {
  fields: RuleFields;
  /** The mandate's other rules. */
  others: Rule[];
  language: Language;
  /** The rule has changed in the draft since the form was opened. */
  isOutdated: boolean;
  onChange(fields: RuleFields): void;
  onSave(rule: Rule, language: Language): void;
  onRemove(): void;
  onCancel(): void;
  onClose(): void;
}

export function RuleDialog(props: RuleDialogProps): ReactNode {
  const { fields, others, isOutdated, onChange, onSave, onRemove, onCancel, onClose } = props;
  const [wasTried, setTried] = useState(false);
  const { rule, faults: found, language } = readFields(fields, others, props.language);
  const moves = language !== props.language;
  const faults = wasTried ? found : [];
  const change = (part: Partial<RuleFields>): void => onChange({ ...fields, ...part });
  const field = (name: "id" | "description" | "expiresAt" | "approvals"): object => ({
    value: fields[name],
    error: faultAt(faults, name),
    onChange: (text: string) => change({ [name]: text }),
  });
  const chooseEffect = (effect: Effect): void =>
    change({ effect, place: fields.place === "outside" && effect !== "allow" ? "anywhere" : fields.place });
  function save(): void {
    if (rule) onSave(rule, language);
    else flushSync(() => setTried(true));
    document.querySelector<HTMLElement>('dialog :is([aria-invalid="true"], [data-invalid])')?.focus();
  }

  return (
    <Dialog title={fields.source ? "Edit rule" : "New rule"} wide loses={false} onClose={onClose}>
      <Form onSubmit={save}>
        {isOutdated && (
          <Notice tone="warn" title="This rule has changed since you opened it">
            Saving applies what you changed here, and keeps the rest as it is now.
          </Notice>
        )}
        <div className="review-span">
          <Segmented label="Effect" value={fields.effect} options={OPTIONS} onChange={chooseEffect} />
        </div>
        <SubjectForm fields={fields} faults={faults} onChange={change} />
        <Conditions
          conditions={fields.conditions}
          about={fields}
          faults={faults}
          onChange={(conditions) => change({ conditions })}
        />
        <hr />
        {fields.effect === "allow" && (
          <LimitForm
            limit={fields.limit}
            amountArg={amountArgOf(fields)}
            faults={faults}
            onChange={(limit) => change({ limit })}
          />
        )}
        <div className="columns">
          {fields.effect === "hold" && (
            <TextField label="People who must approve" placeholder="1" inputMode="numeric" {...field("approvals")} />
          )}
          <TextField label="Ends on" hint="Empty for never." type="datetime-local" {...field("expiresAt")} />
          <TextField
            label="Rule name"
            hint="Shown in receipts. A limit's count is kept under it."
            placeholder={rule?.id}
            mono
            {...field("id")}
          />
          <TextField
            label="Description"
            hint="Optional. The agent is told it when asked to wait, or denied."
            {...field("description")}
          />
        </div>
        {rule && (
          <div className="rule-preview" data-tone={EFFECTS[rule.effect].tone}>
            <RuleText rule={explainRule(rule, readingNow(), language)} />
          </div>
        )}
        {moves && <LanguageNotice title="This rule needs language 2" />}
        {faults[0]?.path.length === 0 && <Notice tone="danger">{faultAt(faults)}</Notice>}
        <div className="dialog-footer dialog-actions">
          {fields.source && (
            <Button
              variant="danger"
              icon={Trash2}
              className="rule-remove"
              aria-label="Remove rule"
              onClick={onRemove}
            />
          )}
          <Button onClick={onCancel}>Cancel</Button>
          <Button type="submit" variant="primary">
            {moves ? "Save in language 2" : "Save rule"}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
