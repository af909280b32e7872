import type { Device } from "@sayso/protocol/api";
import { BellOff, BellRing, Laptop, Smartphone } from "lucide-react";
import type { ReactNode } from "react";
import { api, useAction } from "../api/index.ts";
import { isThisDevice, pushSupport, reachesThisDevice, turnOnPush } from "../pwa/push.ts";
import { Button, Card, ErrorNotice, List, Loaded, Notice, toast } from "../ui/index.ts";
import { DestinationRow } from "./DestinationRow.tsx";
import { HomeScreenSteps } from "./HomeScreenSteps.tsx";
import { useDevices } from "./useDevices.ts";

function TurnOn(): ReactNode {
  const turnOn = useAction(turnOnPush, () => toast("Notifications are on for this device."));
  switch (pushSupport()) {
    case "needs_install":
      return <HomeScreenSteps />;
    case "blocked":
      return (
        <Notice tone="warn" icon={BellOff} title="Notifications are blocked here">
          Allow them for Sayso in this browser's site settings or the phone's notification settings, then reload.
        </Notice>
      );
    case "unsupported":
      return (
        <Notice tone="neutral" icon={BellOff} title="This browser has no push notifications">
          Use another browser (an iPhone needs iOS 16.4 or later), or a channel such as ntfy.
        </Notice>
      );
    case "available":
      return (
        <>
          <div className="row">
            <Button variant="primary" icon={BellRing} busy={turnOn.isPending} onClick={() => turnOn.mutate()}>
              Turn on for this device
            </Button>
          </div>
          <ErrorNotice error={turnOn.error} />
        </>
      );
  }
}

export function Devices(): ReactNode {
  const remove = useAction(
    ({ id }: Device) => api.delete(`/v1/devices/${id}`),
    (_, { label }) => toast(`${label} gets no more notifications.`),
  );
  return (
    <Card
      title="Notifications"
      description="A request reaches these devices with its agent and tool. Arguments are never sent."
    >
      <Loaded query={useDevices()}>
        {(devices) => (
          <>
            {devices.length > 0 && (
              <List label="Devices">
                {devices.map((device) => (
                  <DestinationRow
                    key={device.id}
                    icon={/iPhone|Android/.test(device.label) ? Smartphone : Laptop}
                    label={device.label}
                    note={isThisDevice(device) ? "This device" : undefined}
                    path={`/v1/devices/${device.id}`}
                    delivery={device.delivery}
                    onRemove={() => remove.mutate(device)}
                  />
                ))}
              </List>
            )}
            <ErrorNotice error={remove.error} />
            {!reachesThisDevice(devices) && <TurnOn />}
          </>
        )}
      </Loaded>
    </Card>
  );
}
