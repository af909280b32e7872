import type { Copies, Erasure } from "@sayso/protocol/api";
import { Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction, useApi } from "../api/index.ts";
import { Button, ConfirmDialog, Loaded, Notice, toast, Visible } from "../ui/index.ts";
import { listed } from "./labels.ts";

function Copy({ index, agentName }: { index: number; agentName: string }): ReactNode {
  return (
    <Loaded query={useApi<Copies>("agents", `/v1/erasures/copies?index=${index}`)}>
      {({ versions }) =>
        versions.length > 0 && (
          <Notice tone="warn" title="A mandate keeps a copy">
            {versions.length === 1 ? "Version" : "Versions"} {listed(versions.map(String))} of the mandate for{" "}
            <Visible text={agentName} /> {versions.length === 1 ? "quotes" : "quote"} part of these arguments. What was
            signed cannot be erased, so replace any secret that is in them.
          </Notice>
        )
      }
    </Loaded>
  );
}

export function EraseCall({ index, agentName }: { index: number; agentName: string }): ReactNode {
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
          <Copy index={index} agentName={agentName} />
        </ConfirmDialog>
      )}
    </>
  );
}
