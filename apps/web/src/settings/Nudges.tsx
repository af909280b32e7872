import type { Channel, Device, Page } from "@sayso/protocol/api";
import { BellOff, BellRing, KeyRound, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi, useSession } from "../api/index.ts";
import { pushSupport, reachesThisDevice, turnOnPush } from "../pwa/push.ts";
import { Button, ButtonLink, Notice, type Tone, toast } from "../ui/index.ts";
import { useDevices } from "./useDevices.ts";

const SNOOZE_MS = 7 * 24 * 3_600_000;

interface NudgeProps {
  name: string;
  tone: Tone;
  icon: LucideIcon;
  title: string;
  action: ReactNode;
  children: ReactNode;
}

/** "Later" hides it on this device for a week. Settings always shows the same facts. */
function Nudge({ name, action, ...notice }: NudgeProps): ReactNode {
  const key = `sayso.v1.snoozed.${name}`;
  const [snoozedAt, setSnoozedAt] = useState(Number(localStorage.getItem(key)));
  if (Date.now() - snoozedAt < SNOOZE_MS) return null;
  function snooze(): void {
    localStorage.setItem(key, String(Date.now()));
    setSnoozedAt(Date.now());
  }
  const actions = (
    <div className="row">
      {action}
      <Button variant="ghost" size="small" aria-label={`Later: ${notice.title}`} onClick={snooze}>
        Later
      </Button>
    </div>
  );
  return <Notice {...notice} action={actions} />;
}

function toSettings(label: string): ReactNode {
  return (
    <ButtonLink href="/settings" size="small">
      {label}
    </ButtonLink>
  );
}

function isUnreached({ delivery }: Device | Channel): boolean {
  return delivery.state === "gone" || delivery.state === "failing";
}

function PushNudge(): ReactNode {
  const devices = useDevices().data;
  const turnOn = useAction(turnOnPush, () => toast("Notifications are on for this device."));
  const support = pushSupport();
  const unreached = devices?.find(isUnreached);
  if (unreached) {
    return (
      <Nudge
        name={unreached.id}
        tone="warn"
        icon={BellOff}
        title="Notifications are not getting through"
        action={toSettings("See why")}
      >
        The last one to {unreached.label} failed.
      </Nudge>
    );
  }
  if (!devices || reachesThisDevice(devices) || support === "blocked" || support === "unsupported") return null;
  const turnOnButton = (
    <Button size="small" busy={turnOn.isPending} onClick={() => turnOn.mutate()}>
      Turn on
    </Button>
  );
  return (
    <Nudge
      name="push"
      tone="info"
      icon={BellRing}
      title="Hear when an agent is waiting"
      action={support === "available" ? turnOnButton : toSettings("Show me how")}
    >
      <span aria-live="polite">{turnOn.error?.message ?? "Notifications are off on this device."}</span>
    </Nudge>
  );
}

function ChannelNudges(): ReactNode {
  const channels = useApi<Page<Channel>>("people", "/v1/channels").data?.items;
  return channels?.filter(isUnreached).map(({ id, label, delivery }) => (
    <Nudge
      key={id}
      name={id}
      tone="warn"
      icon={BellOff}
      title={`The channel ${label} is failing`}
      action={toSettings("See why")}
    >
      {delivery.problem}
    </Nudge>
  ));
}

export function Nudges(): ReactNode {
  const { passkeys, grant } = useSession().person;
  return (
    <>
      {grant.role === "admin" && <ChannelNudges />}
      {grant.role !== "auditor" && <PushNudge />}
      {passkeys.length === 1 && (
        <Nudge
          name="passkey"
          tone="warn"
          icon={KeyRound}
          title="You have only one passkey"
          action={toSettings("Add another")}
        >
          If you lose it, you are locked out.
        </Nudge>
      )}
    </>
  );
}
