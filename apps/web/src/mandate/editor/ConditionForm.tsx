import type { Fault } from "@sayso/protocol";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, SelectField, TextArea, TextField } from "../../ui/index.ts";
import type { ConditionFields, Test } from "./rule-fields.ts";
import { faultAt } from "./typed-values.ts";

const VALUE_HINT = 'Plain text, or JSON such as 42, true or "42".';

const TESTS: Record<Test, { option: string; label: string; hint: string; arg: string }> = {
  within: {
    option: "is in a folder",
    label: "Folders",
    hint: "One a line: /srv/data, $project or ~/notes.",
    arg: "path",
  },
  glob: {
    option: "matches a path pattern",
    label: "Path patterns",
    hint: "One a line: **/.env or $project/docs/*.md.",
    arg: "$paths",
  },
  shell: {
    option: "is a shell command",
    label: "Commands",
    hint: "One a line: git status, or npm test * to let more words follow.",
    arg: "command",
  },
  host: {
    option: "is a URL on a host",
    label: "Hosts",
    hint: "One a line: example.com, or *.example.com for its subdomains.",
    arg: "url",
  },
  range: { option: "is a number in a range", label: "", hint: "", arg: "amount" },
  equals: { option: "equals", label: "Value", hint: VALUE_HINT, arg: "" },
  oneOf: { option: "is one of", label: "Values", hint: `One a line. ${VALUE_HINT}`, arg: "" },
  matches: {
    option: "matches a regular expression",
    label: "Regular expression",
    hint: "RE2 syntax. It must match the whole text.",
    arg: "",
  },
};

interface ConditionProps {
  fields: ConditionFields;
  position: number;
  faults: Fault[];
  onChange(change: Partial<ConditionFields>): void;
  onRemove(): void;
}

function Condition({ fields, position, faults, onChange, onRemove }: ConditionProps): ReactNode {
  const { arg, test, text } = fields;
  const error = (name: string): string | undefined => faultAt(faults, "when", position, name);
  const whole = faults.filter(({ path }) => path.length === 2);
  const { label, hint } = TESTS[test];
  const Value = test === "equals" || test === "matches" ? TextField : TextArea;
  const rows = Value === TextArea ? { rows: Math.min(10, Math.max(2, text.split("\n").length)) } : {};
  // An argument that is still the last test's usual one follows the new test.
  const choose = (next: Test): void => onChange({ test: next, arg: arg === TESTS[test].arg ? TESTS[next].arg : arg });
  return (
    <fieldset className="condition stack" aria-label={`Condition ${position + 1}`}>
      <div className="condition-head">
        <TextField
          label="Argument"
          mono
          value={arg}
          error={error("arg") ?? faultAt(whole, "when", position)}
          onChange={(next) => onChange({ arg: next })}
        />
        <SelectField label="Test" value={test} onChange={(next) => choose(next as Test)}>
          {Object.entries(TESTS).map(([name, { option }]) => (
            <option key={name} value={name}>
              {option}
            </option>
          ))}
        </SelectField>
        <Button
          variant="ghost"
          size="small"
          icon={X}
          aria-label={`Remove condition ${position + 1}`}
          onClick={onRemove}
        />
      </div>
      {test === "range" ? (
        <div className="field-pair">
          <TextField label="At least" value={fields.min} error={error("min")} onChange={(min) => onChange({ min })} />
          <TextField label="At most" value={fields.max} error={error("max")} onChange={(max) => onChange({ max })} />
        </div>
      ) : (
        <Value
          label={label}
          hint={hint}
          mono
          {...rows}
          value={text}
          error={error(test)}
          onChange={(next: string) => onChange({ text: next })}
        />
      )}
    </fieldset>
  );
}

interface ConditionsProps {
  conditions: ConditionFields[];
  faults: Fault[];
  onChange(conditions: ConditionFields[]): void;
}

export function Conditions({ conditions, faults, onChange }: ConditionsProps): ReactNode {
  const key = Math.max(-1, ...conditions.map((each) => each.key)) + 1;
  const add = (): void => onChange([...conditions, { key, arg: "path", test: "within", text: "", min: "", max: "" }]);
  return (
    <div className="stack-sm">
      <h3>Only when</h3>
      <p className="field-hint">
        {conditions.length === 0
          ? "With no condition, the rule covers every call to these tools."
          : "All must be true. Dots reach inside an argument (options.amount); $paths is every path that the call names."}
      </p>
      {conditions.map((fields, position) => (
        <Condition
          key={fields.key}
          {...{ fields, position, faults }}
          onChange={(change) => onChange(conditions.with(position, { ...fields, ...change }))}
          onRemove={() => onChange(conditions.toSpliced(position, 1))}
        />
      ))}
      <div>
        <Button size="small" icon={Plus} onClick={add}>
          Add a condition
        </Button>
      </div>
    </div>
  );
}
