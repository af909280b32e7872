import { TEMPLATES } from "@sayso/mandate/templates";
import type { ReactNode } from "react";
import { Choices, Notice, TextField } from "../ui/index.ts";

interface TemplatePickerProps {
  chosen: string;
  onChosen(id: string): void;
  values: Record<string, string>;
  onValues(values: Record<string, string>): void;
  errorOf?(fieldName: string): ReactNode;
}

/** The templates, with the caution and the fields of the chosen one. */
export function TemplatePicker({ chosen, onChosen, values, onValues, errorOf }: TemplatePickerProps): ReactNode {
  const template = TEMPLATES.find(({ id }) => id === chosen);
  return (
    <>
      <Choices
        label="Template"
        value={chosen}
        options={TEMPLATES.map(({ id, title, summary }) => ({ value: id, label: title, hint: summary }))}
        onChange={onChosen}
      />
      {template?.caution && <Notice tone="warn">{template.caution}</Notice>}
      {template?.fields.map(({ name, label, kind, example }) => (
        <TextField
          key={name}
          label={label}
          hint={`For example ${example}`}
          error={errorOf?.(name)}
          mono={kind !== "amount"}
          inputMode={kind === "amount" ? "decimal" : undefined}
          required
          value={values[name] ?? ""}
          onChange={(value) => onValues({ ...values, [name]: value })}
        />
      ))}
    </>
  );
}
