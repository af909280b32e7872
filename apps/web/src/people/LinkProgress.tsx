import type { NewLink } from "@sayso/protocol/api";
import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Notice, Time, useNow } from "../ui/index.ts";
import { Endorse } from "./Endorse.tsx";
import { useLinks } from "./links.ts";

/** Shows a new link until someone has made a passkey with it, and then asks to confirm that passkey. */
export function LinkProgress({
  link,
  onDone,
  children,
}: {
  link: NewLink;
  onDone(): void;
  children: ReactNode;
}): ReactNode {
  const open = useLinks().data?.items.find(({ id }) => id === link.id);
  const [wasOpen, setWasOpen] = useState(false);
  if (open && !wasOpen) setWasOpen(true);
  const hasExpired = Date.parse(link.expiresAt) < useNow();
  if (open?.candidate) return <Endorse link={open} candidate={open.candidate} onDone={onDone} />;
  if (!open && hasExpired) return <Notice tone="warn">This link has expired. Close this and make a new one.</Notice>;
  if (!open && wasOpen) return <Notice>This link has been confirmed or cancelled somewhere else.</Notice>;
  return (
    <>
      {children}
      <p className="muted small">
        <LoaderCircle size={12} className="spin" aria-hidden /> Waiting for the new passkey. The link expires{" "}
        <Time at={link.expiresAt} />.
      </p>
    </>
  );
}
