import type { Erasure } from "@sayso/protocol/api";
import { Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction } from "../api/index.ts";
import { Button, ConfirmDialog, toast } from "../ui/index.ts";

export function EraseCall({ index }: { index: number }): ReactNode {
  const [asking, setAsking] = useState(false);
  const erase = useAction(
    () => api.post<Erasure>("/v1/erasures", { index }),
    ({ goneFromDisk }) => {
      setAsking(false);
      toast(goneFromDisk ? "Arguments erased" : "Erased. The last copy leaves the disk when the running backup ends.");
    },
  );
  return (
    <>
      <Button variant="ghost" size="small" icon={Eraser} onClick={() => setAsking(true)}>
        Erase
      </Button>
      {asking && (
        <ConfirmDialog
          title="Erase these arguments?"
          confirmLabel="Erase for good"
          action={erase}
          onClose={() => setAsking(false)}
        >
          <p>They are deleted from every identical call, along with any edit that an approver made.</p>
          <p className="muted">
            The log records the erasure and its proofs still hold, but nobody can replay these verdicts any more.
            Backups and exports keep their copies.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}
