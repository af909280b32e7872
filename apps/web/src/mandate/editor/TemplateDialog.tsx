import type { Mandate } from "@sayso/mandate";
import { TEMPLATES } from "@sayso/mandate/templates";
import type { Fault } from "@sayso/protocol";
import { type ReactNode, useState } from "react";
import { Button, Checkbox, Dialog, Form, Notice } from "../../ui/index.ts";
import { TemplatePicker } from "../TemplatePicker.tsx";
import { faultsOf } from "./mandate-text.ts";
import { faultAt } from "./typed-values.ts";
import { withRules } from "./with-rules.ts";

export function TemplateDialog({
  mandate,
  onUse,
  onClose,
}: {
  mandate: Mandate;
  onUse(mandate: Mandate): void;
  onClose(): void;
}): ReactNode {
  const [chosen, setChosen] = useState(TEMPLATES[0]?.id ?? "");
  const [values, setValues] = useState<Record<string, string>>({});
  const [keep, setKeep] = useState(true);
  const [faults, setFaults] = useState<Fault[]>([]);
  const template = TEMPLATES.find(({ id }) => id === chosen);
  const elsewhere = faults.filter(({ path }) => path.length !== 1);

  function use(): void {
    if (!template) return;
    try {
      const { rules, safeVariables = [] } = template.build(values);
      const variables = [...new Set([...(mandate.safeVariables ?? []), ...safeVariables])];
      const start = {
        ...mandate,
        ...(variables.length > 0 && { safeVariables: variables }),
        rules: keep ? mandate.rules : [],
      };
      onUse(withRules(start, rules));
    } catch (error) {
      setFaults(faultsOf(error));
    }
  }
  return (
    <Dialog title="Use a template" onClose={onClose}>
      <Form onSubmit={use}>
        <TemplatePicker
          chosen={chosen}
          onChosen={setChosen}
          values={values}
          onValues={setValues}
          errorOf={(name) => faultAt(faults, name)}
        />
        {mandate.rules.length > 0 && <Checkbox label="Keep the rules that I have" checked={keep} onChange={setKeep} />}
        {elsewhere.length > 0 && <Notice tone="danger">{faultAt(elsewhere)}</Notice>}
        <div className="dialog-footer dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Use template
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
