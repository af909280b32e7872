import { type ChannelKind, channelKindSchema, type NewChannel } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { api, hasCode, useAction } from "../api/index.ts";
import {
  Button,
  CopyBlock,
  Dialog,
  DialogActions,
  ErrorNotice,
  Form,
  Segmented,
  TextField,
  toast,
} from "../ui/index.ts";
import { CHANNEL_KINDS } from "./channel-kinds.ts";

const KINDS = channelKindSchema.options.map((value) => ({ value, label: CHANNEL_KINDS[value].name }));

export function AddChannel({ onClose }: { onClose(): void }): ReactNode {
  const [kind, setKind] = useState<ChannelKind>("ntfy");
  const [label, setLabel] = useState("");
  const [url, setUrl] = useState("");
  const [token, setToken] = useState("");
  const { name, example, hint } = CHANNEL_KINDS[kind];
  const add = useAction(
    () =>
      api.post<NewChannel>("/v1/channels", {
        kind,
        label: label.trim() || name,
        url,
        token: kind === "ntfy" && token ? token : undefined,
      }),
    ({ secret }) => {
      if (secret) return;
      toast("Channel added. Send it a test.");
      onClose();
    },
  );
  const addressError = hasCode(add.error, "invalid_address") ? add.error?.message : undefined;

  if (add.data?.secret) {
    return (
      <Dialog key="secret" title="Save the signing secret" loses="The secret is shown only now." onClose={onClose}>
        <p>Your receiver checks each message with this secret. It is shown only this once.</p>
        <CopyBlock label="Signing secret" text={add.data.secret} />
        <DialogActions>
          <Button variant="primary" autoFocus onClick={onClose}>
            I have saved it
          </Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <Dialog title="Add a channel" onClose={onClose}>
      <Form onSubmit={() => add.mutate()}>
        <Segmented<ChannelKind> label="Kind of channel" value={kind} options={KINDS} onChange={setKind} />
        <TextField
          label="Address"
          hint={`${hint} Only its host is shown again.`}
          error={addressError}
          placeholder={example}
          value={url}
          onChange={setUrl}
          mono
          required
          inputMode="url"
          autoComplete="off"
        />
        {kind === "ntfy" && (
          <TextField
            label="Access token (optional)"
            hint="For a protected topic."
            placeholder="tk_…"
            value={token}
            onChange={setToken}
            mono
            autoComplete="off"
          />
        )}
        <TextField label="Name (optional)" placeholder={name} value={label} onChange={setLabel} maxLength={80} />
        {!addressError && <ErrorNotice error={add.error} />}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={add.isPending}>
            Add channel
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
