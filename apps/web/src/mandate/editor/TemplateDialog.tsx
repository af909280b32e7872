import { languageOf, type Mandate } from "@sayso/mandate";
import { allowsEverything } from "@sayso/mandate/diff";
import { TEMPLATES } from "@sayso/mandate/templates";
import type { Fault } from "@sayso/protocol";
import { type ReactNode, useState } from "react";
import { Button, Checkbox, Dialog, Form, Notice, Visible } from "../../ui/index.ts";
import { TemplatePicker } from "../TemplatePicker.tsx";
import { LanguageNotice } from "./LanguageNotice.tsx";
import { faultsOf } from "./mandate-text.ts";
import { faultAt } from "./typed-values.ts";
import { withTemplate } from "./with-rules.ts";

interface TemplateDialogProps {
  mandate: Mandate;
  /** Nothing was signed or written yet, so there is no language to leave. */
  isBlank: boolean;
  onUse(mandate: Mandate): void;
  onClose(): void;
}

export function TemplateDialog({ mandate, isBlank, onUse, onClose }: TemplateDialogProps): ReactNode {
  const [chosen, setChosen] = useState(TEMPLATES[0]?.id ?? "");
  const [values, setValues] = useState<Record<string, string>>({});
  const [keep, setKeep] = useState(true);
  const [faults, setFaults] = useState<Fault[]>([]);
  const template = TEMPLATES.find(({ id }) => id === chosen);
  const elsewhere = faults.filter(({ path }) => path.length !== 1);
  // Beside such a rule, a template's own allow rules would mean nothing.
  const blanket = mandate.rules.find(allowsEverything);
  const keepable = mandate.rules.filter((rule) => !allowsEverything(rule));

  function use(): void {
    if (!template) return;
    try {
      onUse(withTemplate(mandate, template.build(values), keep ? keepable : []));
    } catch (error) {
      setFaults(faultsOf(error));
    }
  }
  return (
    <Dialog title="Use a template" loses={Object.values(values).some(Boolean) ? undefined : false} onClose={onClose}>
      <Form onSubmit={use}>
        <TemplatePicker
          chosen={chosen}
          onChosen={setChosen}
          values={values}
          onValues={setValues}
          errorOf={(name) => faultAt(faults, name)}
        />
        {keepable.length > 0 && <Checkbox label="Keep the rules that I have" checked={keep} onChange={setKeep} />}
        {blanket && (
          <p className="muted small">
            <Visible text={`The template replaces the rule “${blanket.id}”, which allows everything.`} />
          </p>
        )}
        {languageOf(mandate) === 1 && !isBlank && (
          <LanguageNotice title="A template moves your mandate to language 2" />
        )}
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
