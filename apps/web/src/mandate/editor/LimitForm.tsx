import type { Fault } from "@sayso/protocol";
import type { ReactNode } from "react";
import { Checkbox, TextField } from "../../ui/index.ts";
import type { RuleFields } from "./rule-fields.ts";
import { faultAt } from "./typed-values.ts";

type LimitFields = RuleFields["limit"];

export function LimitForm({
  limit,
  amountArg,
  faults,
  onChange,
}: {
  limit: LimitFields;
  /** Fills in the argument of a total, until another is typed. */
  amountArg: string;
  faults: Fault[];
  onChange(limit: LimitFields): void;
}): ReactNode {
  const isEmpty = faults.some(({ path }) => path.join() === "limit");
  const field = (name: keyof NonNullable<LimitFields>, ...path: string[]): object => ({
    value: limit?.[name],
    error: faultAt(faults, "limit", ...path),
    onChange: (text: string) => limit && onChange({ ...limit, [name]: text }),
  });
  return (
    <div className="stack-sm">
      <Checkbox
        label="Limit how much it allows"
        hint="Past the limit, calls wait for approval."
        checked={limit !== null}
        onChange={(on) => onChange(on ? { per: "24h", calls: "", sumArg: amountArg, sumMax: "" } : null)}
      />
      {limit && (
        <div className="condition field-pair">
          <TextField
            label="Most calls"
            inputMode="numeric"
            {...field("calls", "calls")}
            {...(isEmpty && { error: "Give a number of calls, a total, or both." })}
          />
          <TextField label="In any" hint="10m, 24h, 7d…" mono {...field("per", "per")} />
          <TextField label="Largest total" inputMode="decimal" {...field("sumMax", "sum", "max")} />
          <TextField label="Of the argument" placeholder={amountArg} mono {...field("sumArg", "sum", "arg")} />
        </div>
      )}
    </div>
  );
}
