import { type Mandate, tidyMandate } from "@sayso/mandate";
import type { Fault } from "@sayso/protocol";
import { type ReactNode, useState } from "react";
import { Button, Choices, Dialog, Form, TextField } from "../../ui/index.ts";
import { faultsOf } from "./mandate-text.ts";
import { faultAt, given, instantOf, localTime, namesOf } from "./typed-values.ts";

export type SettingFields = Record<"name" | "default" | "expiresAt" | "openFor" | "coolFor" | "safeVariables", string>;

const DEFAULTS = [
  { value: "hold", label: "Ask", hint: "It waits for a person's approval." },
  { value: "deny", label: "Deny", hint: "It is refused, and nobody is asked." },
];

export function settingFields(mandate: Mandate): SettingFields {
  return {
    name: mandate.name,
    default: mandate.default ?? "hold",
    expiresAt: localTime(mandate.expiresAt),
    openFor: mandate.requests?.openFor ?? "",
    coolFor: mandate.requests?.coolFor ?? "",
    safeVariables: mandate.safeVariables?.join(", ") ?? "",
  };
}

function withSettings(mandate: Mandate, fields: SettingFields): Mandate {
  const opened = settingFields(mandate);
  const requests = given({ openFor: fields.openFor.trim() || undefined, coolFor: fields.coolFor.trim() || undefined });
  const safeVariables =
    fields.safeVariables === opened.safeVariables ? (mandate.safeVariables ?? []) : namesOf(fields.safeVariables);
  return tidyMandate(
    given({
      ...mandate,
      name: fields.name,
      default: fields.default === opened.default ? mandate.default : fields.default,
      expiresAt: fields.expiresAt === opened.expiresAt ? mandate.expiresAt : instantOf(fields.expiresAt),
      requests: Object.keys(requests).length > 0 ? requests : undefined,
      safeVariables: safeVariables.length > 0 ? safeVariables : undefined,
    }),
  );
}

interface SettingsProps {
  mandate: Mandate;
  fields: SettingFields;
  onChange(fields: SettingFields): void;
  onSave(mandate: Mandate): void;
  onClose(): void;
}

export function SettingsDialog({ mandate, fields, onChange, onSave, onClose }: SettingsProps): ReactNode {
  const [faults, setFaults] = useState<Fault[]>([]);
  const field = (name: keyof SettingFields, ...parents: string[]): object => ({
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
    <Dialog title="Mandate settings" onClose={onClose}>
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
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save settings
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
