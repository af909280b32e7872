import type { RestoreStatus } from "@sayso/protocol/api";
import { History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useIsAdmin } from "../api/index.ts";
import { SignButton, SigningNotice, useSigning } from "../signing/index.ts";
import { Button, Dialog, DialogActions, Facts, formatTime, Notice, plural } from "../ui/index.ts";

interface Props {
  restore: NonNullable<RestoreStatus["restore"]>;
  onSigned(): void;
}

function Acknowledge({ restore, onSigned, onClose }: Props & { onClose(): void }): ReactNode {
  const signing = useSigning(
    { type: "restore" },
    { matches: ({ content }) => content.restoredAt === restore.restoredAt, onSigned: () => onSigned() },
  );
  const content = signing.statement?.content;
  return (
    <Dialog title="Acknowledge the restore" onClose={onClose}>
      <p>
        Your signature tells every agent and browser to accept that the log went back. Sign only if you know that a
        backup was restored.
      </p>
      <Facts
        facts={{
          Restored: content && formatTime(content.restoredAt),
          "Backup made": formatTime(restore.backupTime),
          "Log went back to": content && plural(content.treeSize, "entry", "entries"),
        }}
      />
      <Notice tone="warn">
        Whatever was changed after the backup is undone. Check first for people, passkeys, agents and mandates that you
        had removed or narrowed since.
      </Notice>
      <SigningNotice signing={signing} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <SignButton signing={signing}>Sign with passkey</SignButton>
      </DialogActions>
    </Dialog>
  );
}

export function RestoreNotice(props: Props): ReactNode {
  const [signing, setSigning] = useState(false);
  const action = useIsAdmin() && (
    <Button size="small" onClick={() => setSigning(true)}>
      Acknowledge
    </Button>
  );
  return (
    <>
      <Notice tone="warn" icon={History} title="The service says that a backup was restored" action={action}>
        That was on {formatTime(props.restore.restoredAt)}. Agents and browsers that saw later entries distrust the log
        until an admin acknowledges the restore with a passkey.
      </Notice>
      {signing && <Acknowledge {...props} onClose={() => setSigning(false)} />}
    </>
  );
}
