import type { Grant } from "@sayso/protocol";
import type { NewLink } from "@sayso/protocol/api";
import { Globe } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction } from "../api/index.ts";
import { isLocalName } from "../entry/address-problem.ts";
import {
  Button,
  CopyBlock,
  Dialog,
  DialogActions,
  Disclosure,
  ErrorNotice,
  Form,
  Notice,
  TextField,
} from "../ui/index.ts";
import { GrantFields } from "./GrantFields.tsx";
import { LinkProgress } from "./LinkProgress.tsx";
import { useLinks } from "./links.ts";
import { QrCode } from "./QrCode.tsx";

function Handover({ url }: { url: string }): ReactNode {
  return (
    <>
      <p>
        Send them this link. It works once and is shown only now. It gives no access until an admin confirms their
        passkey, here or later on the People page.
      </p>
      <CopyBlock label="One-time link" text={url} />
      {isLocalName(new URL(url).hostname) ? (
        <Notice icon={Globe} title="This link works only on this computer">
          For anyone elsewhere, give Sayso an HTTPS name and set <code>SAYSO_PUBLIC_URL</code> to it first.
        </Notice>
      ) : (
        <Disclosure summary="Show it as a QR code">
          <QrCode text={url} label="QR code of the one-time link" />
        </Disclosure>
      )}
    </>
  );
}

export function Invite({ onClose }: { onClose(): void }): ReactNode {
  const [name, setName] = useState("");
  const [grant, setGrant] = useState<Grant>({ role: "approver", agentIds: [] });
  const invite = useAction(() => api.post<NewLink>("/v1/links", { kind: "invitation", name, grant }));
  const isUsed = useLinks().data?.items.some(({ id, candidate }) => id === invite.data?.id && candidate);
  if (invite.data) {
    return (
      <Dialog
        key="link"
        title={`Invite ${name.trim()}`}
        loses={!isUsed && "The link is shown only now. Copy it first, or you will have to invite them again."}
        onClose={onClose}
      >
        <LinkProgress link={invite.data} onDone={onClose}>
          <Handover url={invite.data.url} />
          <DialogActions>
            <Button onClick={onClose}>I have copied it</Button>
          </DialogActions>
        </LinkProgress>
      </Dialog>
    );
  }
  return (
    <Dialog title="Invite someone" onClose={onClose}>
      <Form onSubmit={() => invite.mutate()}>
        <TextField
          label="Name"
          hint="It is shown beside what they sign."
          value={name}
          onChange={setName}
          required
          pattern=".*\S.*"
          maxLength={80}
          autoComplete="off"
        />
        <GrantFields grant={grant} onChange={setGrant} />
        <ErrorNotice error={invite.error} />
        <DialogActions pinned>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={invite.isPending}>
            Make the link
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
