import type { Run } from "@sayso/protocol/api";
import { Eraser, OctagonX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction } from "../api/index.ts";
import { Button, ConfirmDialog, toast } from "../ui/index.ts";

export function StopRun({ run }: { run: Run }): ReactNode {
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const stop = useAction(() => api.post(`/v1/runs/${run.id}/stop`), close);
  return (
    <>
      {run.canStop && (
        <Button variant="danger" size="small" icon={OctagonX} onClick={() => setAsking(true)}>
          Stop this run
        </Button>
      )}
      {asking && (
        <ConfirmDialog title="Stop this run?" confirmLabel="Stop it" action={stop} onClose={close}>
          <p>Every further call of this run is refused, and its requests and unused approvals end.</p>
          <p className="muted">The agent's other runs go on. A stopped run cannot be resumed.</p>
        </ConfirmDialog>
      )}
    </>
  );
}

export function EraseTask({ run }: { run: Run }): ReactNode {
  const [asking, setAsking] = useState(false);
  const erase = useAction(
    () => api.post("/v1/erasures", { runId: run.id }),
    () => toast("Task erased"),
  );
  return (
    <>
      <Button variant="ghost" size="small" icon={Eraser} onClick={() => setAsking(true)}>
        Erase the task
      </Button>
      {asking && (
        <ConfirmDialog
          title="Erase this task?"
          confirmLabel="Erase for good"
          action={erase}
          onClose={() => setAsking(false)}
        >
          <p>Its text is deleted, and the log records that. The run's calls stay, and backups keep their copies.</p>
        </ConfirmDialog>
      )}
    </>
  );
}
