import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { SelectField, TextField } from "../ui/index.ts";
import { fieldsOf, momentOf } from "./moments.ts";

const TYPING_PAUSE_MS = 300;

/** Reports its text once the typing pauses. */
export function SearchField({ value, onChange, ...rest }: ComponentProps<typeof TextField>): ReactNode {
  const [typing, setTyping] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  function type(text: string): void {
    setTyping(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      onChange?.(text);
      setTyping(undefined);
    }, TYPING_PAUSE_MS);
  }
  return (
    <TextField type="search" autoCapitalize="off" maxLength={200} value={typing ?? value} onChange={type} {...rest} />
  );
}

/** A day is enough. The time of day narrows it. */
export function MomentField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  const { day, time } = fieldsOf(value);
  return (
    <div className="audit-moment">
      <TextField
        label={label}
        type="date"
        max="9999-12-30"
        value={day}
        onChange={(next) => onChange(momentOf(next, time))}
      />
      <TextField
        label={<span className="sr-only">{label}: time of day (optional)</span>}
        type="time"
        disabled={!day}
        value={time}
        onChange={(next) => onChange(momentOf(day, next))}
      />
    </div>
  );
}

export function NamedSelect({
  any,
  choices,
  ...rest
}: { any: string; choices?: { id: string; name: string }[] } & ComponentProps<typeof SelectField>): ReactNode {
  return (
    <SelectField {...rest}>
      <option value="">{any}</option>
      {choices?.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}
