import type { Link, LinkKind } from "@sayso/protocol/api";
import { Hourglass, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction } from "../api/index.ts";
import { Button, Dialog, ErrorNotice, List, ListRow, Time, Visible } from "../ui/index.ts";
import { Endorse } from "./Endorse.tsx";
import { useLinks } from "./links.ts";

/** Links that were handed out, and passkeys that wait to be confirmed. */
export function OpenLinks({ kind }: { kind: LinkKind }): ReactNode {
  const links = useLinks().data?.items.filter((link) => link.kind === kind) ?? [];
  const [confirming, setConfirming] = useState<Link | null>(null);
  const cancel = useAction(({ id }: Link) => api.delete(`/v1/links/${id}`));
  const nameOf = (link: Link): string =>
    kind === "invitation" ? link.personName : (link.candidate?.label ?? "A new device");
  const close = (): void => setConfirming(null);
  if (links.length === 0) return null;
  return (
    <div>
      <h3>{kind === "invitation" ? "Invited" : "Being added"}</h3>
      <List label="Open links">
        {links.map((link) => (
          <ListRow
            key={link.id}
            leading={<Hourglass size={20} aria-hidden />}
            title={<Visible text={nameOf(link)} />}
            detail={
              <>
                {link.candidate ? "Waits for you to confirm" : "Link not used yet"} · expires{" "}
                <Time at={link.expiresAt} />
              </>
            }
            trailing={
              <div className="row-actions">
                {link.candidate && (
                  <Button
                    variant="primary"
                    size="small"
                    aria-label={`Confirm ${nameOf(link)}`}
                    onClick={() => setConfirming(link)}
                  >
                    Confirm
                  </Button>
                )}
                <Button
                  variant="ghost"
                  icon={X}
                  aria-label={`Cancel the link for ${nameOf(link)}`}
                  onClick={() => cancel.mutate(link)}
                />
              </div>
            }
          />
        ))}
      </List>
      <ErrorNotice error={cancel.error} />
      {confirming?.candidate && (
        <Dialog title="Compare the code" onClose={close}>
          <Endorse link={confirming} candidate={confirming.candidate} onDone={close} />
        </Dialog>
      )}
    </div>
  );
}
