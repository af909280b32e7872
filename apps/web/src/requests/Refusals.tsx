import { LIMITS } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { api, hasCode, useAction } from "../api/index.ts";
import { gistOf, toolName } from "../calls/index.ts";
import { Button, Dialog, DialogActions, ErrorNotice, Form, TextArea, Visible } from "../ui/index.ts";

export interface AnswerDialogProps {
  onClose(): void;
  onAnswered(): void;
}

/** The dialog covers the cards, so it says which one is being answered. */
function Subject({ request }: { request: HeldRequest }): ReactNode {
  return (
    <p className="muted small">
      <Visible text={`${request.agent.name} wants to use ${toolName(request)}`} />
      <code className="request-gist">
        <Visible text={gistOf((request.edit ?? request).call)} />
      </code>
    </p>
  );
}

async function deny(requests: HeldRequest[], note: string): Promise<void> {
  for (const { id } of requests) {
    try {
      await api.post(`/v1/requests/${id}/deny`, { note: note.trim() || undefined });
    } catch (error) {
      // One that has ended meanwhile must not keep the others open.
      if (requests.length === 1 || !hasCode(error, "request_closed")) throw error;
    }
  }
}

export function DenyDialog({
  requests,
  onClose,
  onAnswered,
}: { requests: HeldRequest[] } & AnswerDialogProps): ReactNode {
  const [note, setNote] = useState("");
  const action = useAction(() => deny(requests, note), onAnswered);
  return (
    <Dialog title={requests.length === 1 ? "Deny this call" : `Deny ${requests.length} calls`} onClose={onClose}>
      {requests.length === 1 && requests[0] && <Subject request={requests[0]} />}
      <Form onSubmit={() => action.mutate()}>
        <TextArea
          label="Note to the agent (optional)"
          hint="Say what to do instead, so that it need not guess."
          value={note}
          onChange={setNote}
          maxLength={LIMITS.noteLength}
        />
        <ErrorNotice error={action.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger" busy={action.isPending}>
            Deny
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function RespondDialog({
  request,
  onClose,
  onAnswered,
}: { request: HeldRequest } & AnswerDialogProps): ReactNode {
  const [text, setText] = useState("");
  const action = useAction(() => api.post(`/v1/requests/${request.id}/respond`, { text }), onAnswered);
  return (
    <Dialog title="Respond with text" onClose={onClose}>
      <Subject request={request} />
      <Form onSubmit={() => action.mutate()}>
        <TextArea
          label="Your response"
          hint="The tool does not run. The agent gets this text instead."
          rows={5}
          value={text}
          onChange={setText}
          required
          maxLength={LIMITS.responseLength}
        />
        <ErrorNotice error={action.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={action.isPending}>
            Send response
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
