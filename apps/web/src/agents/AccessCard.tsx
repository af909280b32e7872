import type { Agent, NewAgentKey } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { api, useAction } from "../api/index.ts";
import { Button, Card, Checkbox, ConfirmDialog, Dialog, DialogActions, List, ListRow } from "../ui/index.ts";
import { NewKey } from "./NewKey.tsx";

export function AccessCard({ agent }: { agent: Agent }): ReactNode {
  const [asking, setAsking] = useState<"replace" | "revoke" | null>(null);
  const [endRequests, setEndRequests] = useState(false);
  const close = (): void => setAsking(null);
  const replace = useAction(() => api.post<NewAgentKey>(`/v1/agents/${agent.id}/key`, { endRequests }), close);
  const revoke = useAction(() => api.post(`/v1/agents/${agent.id}/revoke`), close);
  return (
    <Card title="Access">
      <List>
        <ListRow
          title="Key"
          detail="Sayso keeps only its hash. If it is lost or has leaked, replace it."
          trailing={
            <Button size="small" onClick={() => setAsking("replace")}>
              Replace key
            </Button>
          }
        />
        <ListRow
          title="Revoke"
          detail="Ends this agent for good. To pause it, freeze it."
          trailing={
            <Button size="small" variant="danger" onClick={() => setAsking("revoke")}>
              Revoke agent
            </Button>
          }
        />
      </List>
      {asking === "replace" && (
        <ConfirmDialog title="Replace the key?" confirmLabel="Replace key" action={replace} onClose={close}>
          <p>
            The old key stops working at once, and the agent's calls are blocked until it has the new one. Its mandate
            stays.
          </p>
          <Checkbox
            label="Also end its open requests and unused approvals"
            hint="Choose this if the key has leaked, since someone else may have made them."
            checked={endRequests}
            onChange={setEndRequests}
          />
        </ConfirmDialog>
      )}
      {asking === "revoke" && (
        <ConfirmDialog title={`Revoke ${agent.name}?`} confirmLabel="Revoke agent" action={revoke} onClose={close}>
          Its key stops working, and its open requests and unused approvals end. This cannot be undone.
        </ConfirmDialog>
      )}
      {replace.data && (
        <Dialog
          title="The new key"
          loses="The key is shown only now, and the old one no longer works."
          onClose={replace.reset}
        >
          <NewKey agentKey={replace.data.key} />
          <DialogActions>
            <Button variant="primary" onClick={replace.reset}>
              I have saved it
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </Card>
  );
}
