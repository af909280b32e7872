import type { ReactNode } from "react";
import { Checkbox } from "../../ui/index.ts";

interface ChecklistProps {
  label: string;
  options: { value: string; label: string }[];
  values: string[];
  error?: string;
  onChange(values: string[]): void;
}

/** Any number of a fixed set of values, which are kept in the order of the options. */
export function Checklist({ label, options, values, error, onChange }: ChecklistProps): ReactNode {
  const toggle = (changed: string, on: boolean): void =>
    onChange(options.map(({ value }) => value).filter((value) => (value === changed ? on : values.includes(value))));
  return (
    <fieldset className="stack-sm" tabIndex={-1} data-invalid={error ? true : undefined}>
      <legend className="field-label">{label}</legend>
      {error && <p className="field-error">{error}</p>}
      <div className="checklist">
        {options.map((option) => (
          <Checkbox
            key={option.value}
            label={option.label.replace(/^./, (first) => first.toUpperCase())}
            checked={values.includes(option.value)}
            onChange={(on) => toggle(option.value, on)}
          />
        ))}
      </div>
    </fieldset>
  );
}
