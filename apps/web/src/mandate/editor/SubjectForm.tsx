import { ACTIONS } from "@sayso/mandate";
import type { Fault } from "@sayso/protocol";
import type { ReactNode } from "react";
import { Segmented, SelectField, TextField } from "../../ui/index.ts";
import { Checklist } from "./Checklist.tsx";
import type { Place, RuleFields } from "./rule-fields.ts";
import { faultAt } from "./typed-values.ts";

const SUBJECTS = [
  { value: "tool", label: "Tools by name" },
  { value: "action", label: "Kinds of action" },
] as const;

const ACTION_OPTIONS = Object.entries(ACTIONS).map(([value, label]) => ({ value, label }));

const PLACES: Record<Place, { option: string; hint: string }> = {
  anywhere: { option: "With or without it", hint: "Under sayso run, the commands stay in the sandbox." },
  contained: { option: "Only inside it", hint: "The rule counts only under sayso run." },
  outside: { option: "May leave it", hint: "The commands run with your sign-ins and your network." },
};

interface SubjectProps {
  fields: RuleFields;
  faults: Fault[];
  onChange(change: Partial<RuleFields>): void;
}

/** Which calls a rule is about, before its conditions. */
export function SubjectForm({ fields, faults, onChange }: SubjectProps): ReactNode {
  const { subject, actions, place, effect } = fields;
  const places = Object.entries(PLACES).filter(([name]) => name !== "outside" || effect === "allow");
  const text = (name: "tool" | "server"): object => ({
    mono: true,
    value: fields[name],
    error: faultAt(faults, name),
    onChange: (typed: string) => onChange({ [name]: typed }),
  });
  return (
    <>
      <div className="review-span">
        <Segmented label="About" value={subject} options={SUBJECTS} onChange={(next) => onChange({ subject: next })} />
      </div>
      {subject === "tool" ? (
        <div className="columns">
          <TextField label="Tools" hint="With commas between. * stands for any characters: read_*" {...text("tool")} />
          <TextField label="Servers" hint="Empty for any. A client's own tools are on builtin." {...text("server")} />
        </div>
      ) : (
        <Checklist
          label="Any client's own tools for"
          options={ACTION_OPTIONS}
          values={actions}
          error={faultAt(faults, "action") && "Choose at least one."}
          onChange={(next) => onChange({ actions: next })}
        />
      )}
      {(place !== "anywhere" || (subject === "action" && actions.includes("shell"))) && (
        <SelectField
          label="The sandbox"
          hint={PLACES[place].hint}
          error={faultAt(faults, "outside")}
          value={place}
          onChange={(next) => onChange({ place: next as Place })}
        >
          {places.map(([name, { option }]) => (
            <option key={name} value={name}>
              {option}
            </option>
          ))}
        </SelectField>
      )}
    </>
  );
}
