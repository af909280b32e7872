import type { PasskeyView, Person } from "@sayso/protocol/api";
import { KeyRound, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction, useSession } from "../api/index.ts";
import { Badge, Button, ConfirmDialog, List, ListRow, Time, Visible } from "../ui/index.ts";

function RemovePasskey({ passkey, onClose }: { passkey: PasskeyView; onClose(): void }): ReactNode {
  const { passkeyId } = useSession();
  const remove = useAction(() => api.delete(`/v1/passkeys/${passkey.id}`), onClose);
  return (
    <ConfirmDialog title="Remove this passkey?" confirmLabel="Remove passkey" action={remove} onClose={onClose}>
      <p>
        <strong>
          <Visible text={passkey.label} />
        </strong>{" "}
        can sign nothing more. Its sign-ins and notifications end at once. What it has signed stays valid.
      </p>
      {passkey.id === passkeyId && <p>You are signed in with it now, so you will be signed out.</p>}
    </ConfirmDialog>
  );
}

export function PasskeyList({ person: { passkeys } }: { person: Person }): ReactNode {
  const { passkeyId } = useSession();
  const [removing, setRemoving] = useState<PasskeyView | null>(null);
  return (
    <>
      <List label="Passkeys">
        {passkeys.map((passkey) => (
          <ListRow
            key={passkey.id}
            leading={<KeyRound size={20} aria-hidden />}
            title={
              <>
                <Visible text={passkey.label} /> {passkey.id === passkeyId && <Badge tone="accent">In use here</Badge>}
              </>
            }
            detail={
              <>
                {new URL(passkey.origin).hostname} · {passkey.lastUsedAt ? "used" : "added"}{" "}
                <Time at={passkey.lastUsedAt ?? passkey.createdAt} />
              </>
            }
            trailing={
              passkeys.length > 1 && (
                <div className="row-actions">
                  <Button
                    variant="ghost"
                    icon={Trash2}
                    aria-label={`Remove the passkey ${passkey.label}`}
                    onClick={() => setRemoving(passkey)}
                  />
                </div>
              )
            }
          />
        ))}
      </List>
      {removing && <RemovePasskey passkey={removing} onClose={() => setRemoving(null)} />}
    </>
  );
}
