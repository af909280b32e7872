import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelling {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
}

interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

/** Labels any control. The three below cover most needs. */
export function Field({
  label,
  hint,
  error,
  children,
}: Labelling & { children(control: ControlProps): ReactNode }): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      {children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": error ? true : undefined })}
      {note && (
        <p id={`${id}-note`} className={error ? "field-error" : "field-hint"}>
          {note}
        </p>
      )}
    </div>
  );
}

type FieldProps<Tag extends "input" | "textarea" | "select"> = Labelling &
  Omit<ComponentProps<Tag>, "onChange"> & {
    onChange?(value: string): void;
    /** For paths, patterns and JSON: fixed-width, and safe from a phone's corrections. */
    mono?: boolean;
  };

function look(mono: boolean | undefined): object {
  if (!mono) return { className: "input" };
  return { className: "input mono", spellCheck: false, autoCapitalize: "off", autoCorrect: "off" };
}

export function TextField({ label, hint, error, mono, onChange, ...rest }: FieldProps<"input">): ReactNode {
  return (
    <Field {...{ label, hint, error }}>
      {(control) => (
        <input {...look(mono)} {...control} {...rest} onChange={(event) => onChange?.(event.target.value)} />
      )}
    </Field>
  );
}

export function TextArea({ label, hint, error, mono, onChange, ...rest }: FieldProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hint, error }}>
      {(control) => (
        <textarea
          rows={3}
          {...look(mono)}
          {...control}
          {...rest}
          onChange={(event) => onChange?.(event.target.value)}
        />
      )}
    </Field>
  );
}

export function SelectField({ label, hint, error, mono, onChange, ...rest }: FieldProps<"select">): ReactNode {
  return (
    <Field {...{ label, hint, error }}>
      {(control) => (
        <select {...look(mono)} {...control} {...rest} onChange={(event) => onChange?.(event.target.value)} />
      )}
    </Field>
  );
}
