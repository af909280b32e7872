import { DEED_NAMES, DEEDS, SELECTORS } from "@sayso/mandate";
import type { Fault } from "@sayso/protocol";
import { Plus, X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button, Disclosure, SelectField, TextArea, TextField } from "../../ui/index.ts";
import { Checklist } from "./Checklist.tsx";
import { BOUND_NAMES, BOUNDS, type ConditionFields, type Test, takesExceptions } from "./condition-fields.ts";
import type { RuleFields } from "./rule-fields.ts";
import { faultAt, linesOf, rowsFor } from "./typed-values.ts";

const DEED_OPTIONS = DEED_NAMES.map((value) => ({ value, label: DEEDS[value].says }));

const VALUE_HINT = 'Plain text, or JSON such as 42, true or "42".';

const TESTS: Record<Test, { option: string; label: string; hint: string; arg: string; selector?: string }> = {
  within: {
    option: "is in a folder",
    label: "Folders",
    hint: "One a line: /srv/data, $project or ~/notes.",
    arg: "path",
    selector: "$paths",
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
    selector: "$command",
  },
  does: { option: "is a command that does…", label: "It does any of these", hint: "", arg: "$command" },
  doesNot: { option: "is a command that does not…", label: "It does none of these", hint: "", arg: "$command" },
  host: {
    option: "is a URL on a host",
    label: "Hosts",
    hint: "One a line: example.com, or *.example.com for its subdomains.",
    arg: "url",
    selector: "$url",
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

type About = Pick<RuleFields, "subject" | "actions" | "effect">;

/** A rule about actions covers every client's tools, which name their arguments differently. */
function usualArg(test: Test, { subject }: About): string {
  return (subject === "action" && TESTS[test].selector) || TESTS[test].arg;
}

interface ValueProps {
  fields: ConditionFields;
  about: About;
  error(name: string): string | undefined;
  onChange(change: Partial<ConditionFields>): void;
}

function Value({ fields, about, error, onChange }: ValueProps): ReactNode {
  const { test, text, except = "" } = fields;
  const { label, hint } = TESTS[test];
  const bind = (name: keyof typeof BOUNDS | "except" | "text"): object => ({
    value: fields[name] ?? "",
    error: error(name === "text" ? test : name),
    onChange: (typed: string) => onChange({ [name]: typed }),
  });
  if (test === "range") {
    return (
      <div className="field-pair">
        {BOUND_NAMES.map((name) => (
          <TextField key={name} label={BOUNDS[name]} {...bind(name)} />
        ))}
      </div>
    );
  }
  if (test === "does" || test === "doesNot") {
    return (
      <Checklist
        label={test === "does" && about.effect === "allow" ? "It does nothing but these" : label}
        options={DEED_OPTIONS}
        values={linesOf(text)}
        error={error(test) && "Choose at least one."}
        onChange={(deeds) => onChange({ text: deeds.join("\n") })}
      />
    );
  }
  if (test === "equals" || test === "matches") return <TextField label={label} hint={hint} mono {...bind("text")} />;
  return (
    <>
      <TextArea label={label} hint={hint} mono rows={rowsFor(text)} {...bind("text")} />
      {takesExceptions(test) && (
        <Disclosure summary="Exceptions" open={except !== "" || undefined}>
          <TextArea
            label="Except"
            hint="One pattern a line: **/.env.example."
            mono
            rows={rowsFor(except)}
            {...bind("except")}
          />
        </Disclosure>
      )}
    </>
  );
}

interface ConditionProps extends Omit<ValueProps, "error"> {
  position: number;
  faults: Fault[];
  onRemove(): void;
}

function Condition({ position, faults, onRemove, ...value }: ConditionProps): ReactNode {
  const { fields, about, onChange } = value;
  const { arg, test } = fields;
  const selectors = useId();
  const error = (name: string): string | undefined => faultAt(faults, "when", position, name);
  const whole = faults.filter(({ path }) => path.length === 2);
  // An argument that is still the last test's usual one follows the new test.
  const choose = (next: Test): void =>
    onChange({ test: next, arg: arg === usualArg(test, about) ? usualArg(next, about) : arg });
  return (
    <fieldset className="condition stack" aria-label={`Condition ${position + 1}`}>
      <div className="condition-head">
        <TextField
          label="Argument"
          mono
          list={selectors}
          value={arg}
          error={error("arg") ?? faultAt(whole, "when", position)}
          onChange={(next) => onChange({ arg: next })}
        />
        <datalist id={selectors}>
          {SELECTORS.map((selector) => (
            <option key={selector} value={selector} />
          ))}
        </datalist>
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
      <Value {...value} error={error} />
    </fieldset>
  );
}

interface ConditionsProps {
  conditions: ConditionFields[];
  about: About;
  faults: Fault[];
  onChange(conditions: ConditionFields[]): void;
}

export function Conditions({ conditions, about, faults, onChange }: ConditionsProps): ReactNode {
  function add(): void {
    const key = Math.max(-1, ...conditions.map((each) => each.key)) + 1;
    const test = about.subject === "action" && about.actions.includes("shell") ? "shell" : "within";
    onChange([...conditions, { key, arg: usualArg(test, about), test, text: "" }]);
  }
  return (
    <div className="stack-sm">
      <h3>Only when</h3>
      <p className="field-hint">
        {conditions.length === 0
          ? "With no condition, the rule covers every such call."
          : "All must be true. Dots reach inside an argument (options.amount). $paths is every path that the call names, and $reads, $writes and $deletes are some of them."}
      </p>
      {conditions.map((fields, position) => (
        <Condition
          key={fields.key}
          {...{ fields, about, position, faults }}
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
