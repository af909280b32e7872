import type { Delivery } from "@sayso/protocol/api";
import { type LucideIcon, Send, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { api, useAction } from "../api/index.ts";
import { Badge, Button, ErrorNotice, ListRow, Time, type Tone, toast, Visible } from "../ui/index.ts";

const STATES: Record<Delivery["state"], { tone: Tone; name: string }> = {
  untried: { tone: "neutral", name: "Nothing sent yet" },
  delivered: { tone: "ok", name: "Sent" },
  failing: { tone: "danger", name: "Failing" },
  gone: { tone: "warn", name: "Ended" },
};

interface DestinationRowProps {
  icon: LucideIcon;
  label: string;
  note?: string;
  /** Its address in the API. */
  path: string;
  delivery: Delivery;
  onRemove(): void;
}

/** A device or a channel, with how its newest notification fared. */
export function DestinationRow({ icon: Icon, label, note, path, delivery, onRemove }: DestinationRowProps): ReactNode {
  const test = useAction(
    () => api.post<{ delivery: Delivery }>(`${path}/test`),
    (tested) =>
      toast(tested.delivery.problem ? "The test did not get through." : "Test sent. It should arrive in a moment."),
  );
  const { tone, name } = STATES[delivery.state];
  return (
    <ListRow
      leading={<Icon size={20} aria-hidden />}
      title={<Visible text={label} />}
      detail={
        <div className="row-detail">
          {note && <p>{note}</p>}
          <p className="row">
            <Badge tone={tone}>{name}</Badge>
            {delivery.at && <Time at={delivery.at} />}
          </p>
          {delivery.problem && <p>{delivery.problem}</p>}
          <ErrorNotice error={test.error} />
        </div>
      }
      trailing={
        <div className="row-actions">
          {delivery.state !== "gone" && (
            <Button
              size="small"
              icon={Send}
              aria-label={`Test ${label}`}
              busy={test.isPending}
              onClick={() => test.mutate()}
            >
              Test
            </Button>
          )}
          <Button variant="ghost" icon={Trash2} aria-label={`Remove ${label}`} onClick={onRemove} />
        </div>
      }
    />
  );
}
