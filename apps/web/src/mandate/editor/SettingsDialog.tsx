import { languageOf, type Mandate, type Sandbox } from "@sayso/mandate";
import type { Fault } from "@sayso/protocol";
import { type ReactNode, useState } from "react";
import { Button, Choices, Dialog, Form, SelectField, TextArea, TextField } from "../../ui/index.ts";
import { LanguageNotice } from "./LanguageNotice.tsx";
import { faultsOf } from "./mandate-text.ts";
import { type SettingFields, type SettingName, withSettings } from "./setting-fields.ts";
import { faultAt, rowsFor } from "./typed-values.ts";

const DEFAULTS = [
  { value: "hold", label: "Ask", hint: "It waits for a person's approval." },
  { value: "deny", label: "Deny", hint: "It is refused, and nobody is asked." },
];

const SANDBOX: Record<keyof Sandbox, { label: string; hint: string }> = {
  write: { label: "Folders that commands can write in", hint: "One a line: $project, $scratch or ~/.cache/tool." },
  hosts: {
    label: "Hosts that they can reach",
    hint: "One a line. $registries is your package managers' hosts. Any other host is asked about.",
  },
  hide: { label: "Files that they cannot read", hint: "One a line: ~/.ssh or **/.env." },
  show: { label: "Exceptions that stay readable", hint: "One a line: **/.env.example." },
  ports: { label: "Ports on this machine that they can reach", hint: "One a line: 5432 for a local database." },
  variables: { label: "Secret variables that they get", hint: "One a line: NPM_TOKEN. Other secrets are kept out." },
};

type Bind = (name: SettingName, ...parents: string[]) => { value: string; onChange(text: string): void };

function General({ field, needsLanguage2 }: { field: Bind; needsLanguage2: boolean }): ReactNode {
  return (
    <>
      <TextField label="Name" {...field("name")} />
      <Choices label="A call that no rule covers" options={DEFAULTS} {...field("default")} />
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
      <SelectField
        label="Language"
        {...field("language")}
        error={needsLanguage2 && "The sandbox or a rule uses what only language 2 has. Remove that first."}
      >
        <option value="1">1: commands by their spelling</option>
        <option value="2">2: what commands do, and the sandbox</option>
      </SelectField>
    </>
  );
}

function SandboxLists({ field }: { field: Bind }): ReactNode {
  return (
    <>
      <p className="muted small">What shell commands can touch when the agent is started with sayso run.</p>
      <div className="columns">
        {Object.entries(SANDBOX).map(([name, labels]) => {
          const bound = field(name as keyof Sandbox, "sandbox");
          return <TextArea key={name} mono rows={rowsFor(bound.value)} {...labels} {...bound} />;
        })}
      </div>
    </>
  );
}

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
  const field: Bind = (name, ...parents) => ({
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
  const isSandbox = fields.form === "sandbox";
  const moves = languageOf(mandate) === 1 && (isSandbox || fields.language === "2");
  const needsLanguage2 = faults.some(({ path }) => path[0] === "rules" || path[0] === "sandbox");
  return (
    <Dialog title={isSandbox ? "Sandbox" : "Mandate settings"} wide={isSandbox} loses={false} onClose={onClose}>
      <Form onSubmit={save}>
        {isSandbox ? <SandboxLists field={field} /> : <General field={field} needsLanguage2={needsLanguage2} />}
        {moves && <LanguageNotice title={isSandbox ? "A sandbox needs language 2" : "This changes the language"} />}
        <div className="dialog-footer dialog-actions">
          <Button onClick={onCancel}>Cancel</Button>
          <Button type="submit" variant="primary">
            {moves ? "Save in language 2" : `Save ${fields.form}`}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
