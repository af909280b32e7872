import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { SelectField, TextField } from "../ui/index.ts";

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

/** Shows local time, and keeps UTC in the address. */
export function MomentField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  const date = new Date(value);
  const local = Number.isNaN(date.getTime())
    ? ""
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  return (
    <TextField
      label={label}
      type="datetime-local"
      max="9999-12-31T23:59"
      value={local}
      onChange={(text) => onChange(new Date(text).toJSON() ?? "")}
    />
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
