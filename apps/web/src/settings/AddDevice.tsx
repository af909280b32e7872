import type { NewLink } from "@sayso/protocol/api";
import { useMutation } from "@tanstack/react-query";
import { Globe } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { api, refresh } from "../api/index.ts";
import { isLocalName } from "../entry/address-problem.ts";
import { LinkProgress } from "../people/LinkProgress.tsx";
import { QrCode } from "../people/QrCode.tsx";
import { CopyBlock, Dialog, Loaded, Notice } from "../ui/index.ts";

function Directions({ url }: { url: string }): ReactNode {
  if (isLocalName(new URL(url).hostname)) {
    return (
      <>
        <Notice icon={Globe} title="A phone cannot reach localhost">
          Give Sayso a permanent HTTPS name, for example with Caddy or Tailscale. Set <code>SAYSO_PUBLIC_URL</code> to
          it, restart, and come back to this page. Agents and mandates stay as they are.
        </Notice>
        <p>Meanwhile, this link adds a security key or another browser on this computer.</p>
      </>
    );
  }
  return (
    <>
      <QrCode text={url} label="QR code of the one-time link" />
      <ol className="numbered">
        <li>Scan this with the phone's camera.</li>
        <li>Make a passkey there.</li>
        <li>Compare the code, and confirm it here.</li>
      </ol>
      <p className="muted small">If your passkey for this address already syncs to the phone, just sign in there.</p>
    </>
  );
}

export function AddDevice({ onClose }: { onClose(): void }): ReactNode {
  const { data, error, mutate } = useMutation({
    mutationFn: () => api.post<NewLink>("/v1/links", { kind: "device" }),
    onSuccess: () => refresh(["people"]),
  });
  useEffect(() => mutate(), [mutate]);
  return (
    <Dialog title="Add a phone" onClose={onClose}>
      <Loaded query={{ data, error, refetch: mutate }}>
        {(link) => (
          <LinkProgress link={link} onDone={onClose}>
            <Directions url={link.url} />
            <CopyBlock label="One-time link" text={link.url} />
          </LinkProgress>
        )}
      </Loaded>
    </Dialog>
  );
}
