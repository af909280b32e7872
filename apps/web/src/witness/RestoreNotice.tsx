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

const WORDING = {
  restored: {
    title: "The service says that a backup was restored",
    when: "That was on",
    dialog: "Acknowledge the restore",
    known: "a backup was restored",
    since: "the backup",
  },
  detected: {
    title: "The service's data went back in time",
    when: "Its disk was probably put back from a snapshot. It ended all open requests and unused approvals when it found out, on",
    dialog: "Acknowledge the rollback",
    known: "an earlier copy of the service's data was put back",
    since: "that copy",
  },
};

function Acknowledge({ restore, onSigned, onClose }: Props & { onClose(): void }): ReactNode {
  const signing = useSigning(
    { type: "restore" },
    { matches: ({ content }) => content.restoredAt === restore.restoredAt, onSigned: () => onSigned() },
  );
  const content = signing.statement?.content;
  const words = WORDING[restore.detected ? "detected" : "restored"];
  const when = content && formatTime(content.restoredAt);
  const times = restore.detected
    ? { Noticed: when }
    : { Restored: when, "Backup made": formatTime(restore.backupTime) };
  return (
    <Dialog title={words.dialog} onClose={onClose}>
      <p>
        Your signature tells every agent and browser to accept that the log went back. Sign only if you know that{" "}
        {words.known}.
      </p>
      <Facts
        facts={{
          ...times,
          "Log goes on from": content && plural(content.treeSize, "entry", "entries"),
        }}
      />
      <Notice tone="warn">
        Whatever was changed after {words.since} is undone. Check first for people, passkeys, agents and mandates that
        you had removed or narrowed since.{restore.detected && " Signing ends every sign-in but this one."}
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
  const words = WORDING[props.restore.detected ? "detected" : "restored"];
  const action = useIsAdmin() && (
    <Button size="small" onClick={() => setSigning(true)}>
      Acknowledge
    </Button>
  );
  return (
    <>
      <Notice tone="warn" icon={History} title={words.title} action={action}>
        {words.when} {formatTime(props.restore.restoredAt)}. Agents and browsers that saw later entries distrust the log
        until an admin acknowledges this with a passkey.
      </Notice>
      {signing && <Acknowledge {...props} onClose={() => setSigning(false)} />}
    </>
  );
}
