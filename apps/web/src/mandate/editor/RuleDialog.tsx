import type { Effect, Rule } from "@sayso/mandate";
import { explainRule } from "@sayso/mandate/explain";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { Button, Dialog, Form, Notice, Segmented, TextField } from "../../ui/index.ts";
import { EFFECTS, RuleText, readingNow } from "../English.tsx";
import { Conditions } from "./ConditionForm.tsx";
import { LimitForm } from "./LimitForm.tsx";
import { amountArgOf, type RuleFields, readFields } from "./rule-fields.ts";
import { faultAt } from "./typed-values.ts";

const OPTIONS = Object.entries(EFFECTS).map(([value, { label }]) => ({ value: value as Effect, label }));

interface RuleDialogProps {
  fields: RuleFields;
  /** The mandate's other rules. */
  others: Rule[];
  /** The rule has changed in the draft since the form was opened. */
  isOutdated: boolean;
  onChange(fields: RuleFields): void;
  onSave(rule: Rule): void;
  onRemove(): void;
  onCancel(): void;
  onClose(): void;
}

export function RuleDialog(props: RuleDialogProps): ReactNode {
  const { fields, others, isOutdated, onChange, onSave, onRemove, onCancel, onClose } = props;
  const [wasTried, setTried] = useState(false);
  const { rule, faults: found } = readFields(fields, others);
  const faults = wasTried ? found : [];
  const change = (part: Partial<RuleFields>): void => onChange({ ...fields, ...part });
  const field = (name: "id" | "description" | "server" | "tool" | "expiresAt" | "approvals"): object => ({
    value: fields[name],
    error: faultAt(faults, name),
    onChange: (text: string) => change({ [name]: text }),
  });
  function save(): void {
    if (rule) onSave(rule);
    else flushSync(() => setTried(true));
    document.querySelector<HTMLElement>('dialog [aria-invalid="true"]')?.focus();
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
          <Segmented label="Effect" value={fields.effect} options={OPTIONS} onChange={(effect) => change({ effect })} />
        </div>
        <div className="columns">
          <TextField
            label="Tools"
            hint="With commas between. * stands for any characters: read_*"
            mono
            {...field("tool")}
          />
          <TextField
            label="Servers"
            hint="Empty for any. A client's own tools are on builtin."
            mono
            {...field("server")}
          />
        </div>
        <Conditions conditions={fields.conditions} faults={faults} onChange={(conditions) => change({ conditions })} />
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
            <RuleText rule={explainRule(rule, readingNow())} />
          </div>
        )}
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
            Save rule
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
