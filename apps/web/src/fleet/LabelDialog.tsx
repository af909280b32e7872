import type { Agent } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { api, useAction } from "../api/index.ts";
import {
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  ErrorNotice,
  Form,
  plural,
  TextField,
  toast,
  Visible,
} from "../ui/index.ts";
import { idsOf, labelPath } from "./names.ts";

export function changeLabel(label: string, change: { add?: string[]; remove?: string[] }): Promise<void> {
  return api.post(`/v1${labelPath(label)}/agents`, change);
}

/** Gives a label to these agents, or to those of them that stay ticked. */
export function LabelDialog({ agents, onClose }: { agents: Agent[]; onClose(): void }): ReactNode {
  const [offered] = useState(agents);
  const [label, setLabel] = useState("");
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const add = idsOf(offered).filter((id) => !leftOut.includes(id));
  const word = label.trim().replace(/\s+/g, "-");
  const save = useAction(
    () => changeLabel(word, { add }),
    () => {
      toast(`Labelled ${plural(add.length, "agent")}.`);
      onClose();
    },
  );
  return (
    <Dialog title="Add a label" onClose={onClose}>
      <Form onSubmit={() => save.mutate()}>
        <TextField
          label="Label"
          hint="One word, such as ci or team:payments. A label only groups agents, and allows nothing."
          value={label}
          onChange={setLabel}
          maxLength={40}
          mono
          required
          autoFocus
        />
        {offered.length > 1 && (
          <fieldset className="stack-sm fleet-choices">
            <legend className="field-label">Agents</legend>
            {offered.map(({ id, name }) => (
              <Checkbox
                key={id}
                label={<Visible text={name} />}
                checked={!leftOut.includes(id)}
                onChange={(checked) => setLeftOut(checked ? leftOut.filter((other) => other !== id) : [...leftOut, id])}
              />
            ))}
          </fieldset>
        )}
        <ErrorNotice error={save.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            busy={save.isPending}
            disabled={add.length === 0 || !/^[\p{L}\p{N}]/u.test(word)}
          >
            Label {plural(add.length, "agent")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
