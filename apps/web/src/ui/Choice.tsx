import { type ReactNode, useId } from "react";

interface CheckboxProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, hint, onChange, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...rest} onChange={(event) => onChange(event.target.checked)} />
      <span className="grow">
        {label}
        {hint && <span className="field-hint">{hint}</span>}
      </span>
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode; hint?: ReactNode }[];
  onChange(value: NoInfer<Value>): void;
}

/** One of a few options, each with room for a sentence. */
export function Choices<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className="stack-sm">
      <legend className="field-label">{label}</legend>
      {options.map((option) => (
        <label key={option.value} className="check choice">
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          <span className="grow">
            <strong>{option.label}</strong>
            {option.hint && <span className="field-hint">{option.hint}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

/** One of a few short options in a strip, as for tabs and filters. Only screen readers get the label. */
export function Segmented<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}
