import type { Channel, Page } from "@sayso/protocol/api";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction, useApi } from "../api/index.ts";
import { Button, Card, ConfirmDialog, List, Loaded } from "../ui/index.ts";
import { AddChannel } from "./AddChannel.tsx";
import { CHANNEL_KINDS } from "./channel-kinds.ts";
import { DestinationRow } from "./DestinationRow.tsx";

function RemoveChannel({ channel, onClose }: { channel: Channel; onClose(): void }): ReactNode {
  const remove = useAction(() => api.delete(`/v1/channels/${channel.id}`), onClose);
  return (
    <ConfirmDialog title={`Remove ${channel.label}?`} confirmLabel="Remove channel" action={remove} onClose={onClose}>
      <p>It gets no more notifications, and Sayso forgets its address.</p>
    </ConfirmDialog>
  );
}

export function Channels(): ReactNode {
  const channels = useApi<Page<Channel>>("people", "/v1/channels");
  const [adding, setAdding] = useState(false);
  const [removing, setRemoving] = useState<Channel | null>(null);
  return (
    <Card
      title="Channels"
      description="Announce every agent's requests in ntfy, Slack or a webhook. A channel carries the link. Approving still takes a passkey."
      actions={
        <Button size="small" icon={Plus} onClick={() => setAdding(true)}>
          Add channel
        </Button>
      }
    >
      <Loaded query={channels}>
        {({ items }) =>
          items.length > 0 && (
            <List label="Channels">
              {items.map((channel) => (
                <DestinationRow
                  key={channel.id}
                  icon={CHANNEL_KINDS[channel.kind].icon}
                  label={channel.label}
                  note={channel.host}
                  path={`/v1/channels/${channel.id}`}
                  delivery={channel.delivery}
                  onRemove={() => setRemoving(channel)}
                />
              ))}
            </List>
          )
        }
      </Loaded>
      {adding && <AddChannel onClose={() => setAdding(false)} />}
      {removing && <RemoveChannel channel={removing} onClose={() => setRemoving(null)} />}
    </Card>
  );
}
