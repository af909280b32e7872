import type { Mandate } from "@sayso/mandate";
import type { Fault } from "@sayso/protocol";
import { type ReactNode, useState } from "react";
import { Button, Choices, Dialog, Form, TextField } from "../../ui/index.ts";
import { faultsOf } from "./mandate-text.ts";
import { type SettingFields, type SettingName, withSettings } from "./setting-fields.ts";
import { faultAt } from "./typed-values.ts";

const DEFAULTS = [
  { value: "hold", label: "Ask", hint: "It waits for a person's approval." },
  { value: "deny", label: "Deny", hint: "It is refused, and nobody is asked." },
];

interface SettingsProps {
  mandate: Mandate;
  fields: SettingFields;
  onChange(fields: SettingFields): void;
  onSave(mandate: Mandate): void;
  onCancel(): void;
  onClose(): void;
}

export function SettingsDialog({ mandate, fields, onChange, onSave, onCancel, onClose }: SettingsProps): ReactNode {
  const [faults, setFaults] = useState<Fault[]>([]);
  const field = (name: SettingName, ...parents: string[]): object => ({
    value: fields[name],
    error: faultAt(faults, ...parents, name),
    onChange: (text: string) => onChange({ ...fields, [name]: text }),
  });
  function save(): void {
    try {
      onSave(withSettings(mandate, fields));
    } catch (error) {
      setFaults(faultsOf(error));
    }
  }
  return (
    <Dialog title="Mandate settings" loses={false} onClose={onClose}>
      <Form onSubmit={save}>
        <TextField label="Name" {...field("name")} />
        <Choices
          label="A call that no rule covers"
          value={fields.default}
          options={DEFAULTS}
          onChange={(value) => onChange({ ...fields, default: value })}
        />
        <TextField
          label="Ends on"
          hint="Empty for never. After it, nothing is allowed."
          type="datetime-local"
          {...field("expiresAt")}
        />
        <div className="field-pair">
          <TextField label="A request stays open" placeholder="24h" mono {...field("openFor", "requests")} />
          <TextField label="A denial stands for" placeholder="10m" mono {...field("coolFor", "requests")} />
        </div>
        <TextField
          label="Variables that commands may set"
          hint="With commas between. CI takes any value; PAGER=cat only that one."
          mono
          {...field("safeVariables")}
        />
        <div className="dialog-footer dialog-actions">
          <Button onClick={onCancel}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save settings
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
