import { ShieldAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useIsAdmin } from "../api/index.ts";
import { Button, ConfirmDialog, CopyBlock, formatTime, Notice, plural } from "../ui/index.ts";
import type { Testimony } from "./check.ts";
import { forget } from "./memory.ts";
import { RestoreNotice } from "./RestoreNotice.tsx";
import { useWitness } from "./useWitness.ts";

type Trouble = Exclude<Testimony, { state: "sound" }>;

function wording(trouble: Trouble): { title: string; text: string } {
  if (trouble.state === "recovered") {
    return {
      title: "This service has a new fingerprint",
      text: "Someone with access to the host ran a recovery, which replaced every person and passkey. If that was not expected, approve nothing.",
    };
  }
  const when = formatTime(trouble.saw.seenAt);
  if (trouble.state === "rewritten") {
    const saw = `On ${when} this browser saw a log of ${plural(trouble.sawSize, "entry", "entries")}.`;
    return {
      title: "The log's history has changed",
      text: `${saw} The log that it is shown now does not continue that one. Unless a backup or a disk snapshot was put back, someone has rewritten it: approve nothing, and check the host.`,
    };
  }
  return trouble.state === "other_log"
    ? {
        title: "This is not the log that this browser knows",
        text: `It is signed by another key than on ${when}. Unless Sayso was set up afresh at this address, approve nothing, and check the host.`,
      }
    : {
        title: "The log's history could not be checked",
        text: `The service gave no proof that its log continues the one seen on ${when}. This page keeps asking.`,
      };
}

function Alarm({ trouble, recheck }: { trouble: Trouble; recheck(): void }): ReactNode {
  const [reviewing, setReviewing] = useState(false);
  const { title, text } = wording(trouble);
  const startOver = (): void => {
    forget();
    recheck();
    setReviewing(false);
  };
  if (trouble.state === "unproved")
    return (
      <Notice tone="warn" title={title}>
        {text}
      </Notice>
    );
  const review = (
    <Button size="small" onClick={() => setReviewing(true)}>
      Review
    </Button>
  );
  return (
    <>
      <Notice tone="danger" icon={ShieldAlert} title={title} action={review}>
        {text}
      </Notice>
      {reviewing && (
        <ConfirmDialog
          title={title}
          confirmLabel="Trust the log as it is now"
          action={{ mutate: startOver, isPending: false, error: null }}
          onClose={() => setReviewing(false)}
        >
          <p>Go on only if you know why this happened. This browser then forgets what it saw, so copy it first.</p>
          {trouble.state === "recovered" ? (
            <CopyBlock label="New fingerprint" text={trouble.fingerprint} />
          ) : (
            <CopyBlock label="Checkpoint seen before" text={trouble.saw.checkpoint} />
          )}
          {trouble.state === "rewritten" && <CopyBlock label="Checkpoint shown now" text={trouble.shown} />}
        </ConfirmDialog>
      )}
    </>
  );
}

export default function Witness(): ReactNode {
  const { data, refetch } = useWitness();
  const isAdmin = useIsAdmin();
  if (!data) return null;
  const { testimony, restore } = data;
  // Agents may be waiting for the acknowledgement even if this browser saw nothing that was lost.
  const asksAdmin = isAdmin && restore?.acknowledgement === null;
  if (testimony.state === "sound" && !asksAdmin) return null;
  return (
    <div className="page stack-sm">
      {testimony.state !== "sound" && <Alarm trouble={testimony} recheck={refetch} />}
      {restore?.acknowledgement === null && <RestoreNotice restore={restore} onSigned={refetch} />}
    </div>
  );
}
