import type { Change } from "@sayso/protocol/api";
import { Fingerprint } from "lucide-react";
import type { ReactNode } from "react";
import { usePages } from "../api/index.ts";
import { Badge, ListRow, Time, Visible } from "../ui/index.ts";
import { PagedList } from "./PagedList.tsx";

function row({ index, time, type, signed, by, summary }: Change): ReactNode {
  const who = by?.name ?? (type === "erasure" ? "The retention setting" : "On the host");
  return (
    <ListRow
      key={index}
      title={<Visible text={summary} />}
      detail={
        <>
          <Visible text={who} /> · <Time at={time} /> · entry {index}
        </>
      }
      trailing={
        signed && (
          <Badge tone="accent" icon={Fingerprint}>
            Passkey
          </Badge>
        )
      }
    />
  );
}

export function Changes(): ReactNode {
  return <PagedList label="Changes" query={usePages<Change>("log", "/v1/audit/changes")} row={row} />;
}
