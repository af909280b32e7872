import { type HashedCall, hashCall, type JsonObject } from "@sayso/protocol";
import { type ReactNode, useState } from "react";
import { CallView, prettyJson } from "../calls/index.ts";
import { inReadingOrder } from "../calls/layout.ts";
import { SignButton, SigningNotice } from "../signing/index.ts";
import { Button, Dialog, DialogActions, ErrorNotice, Form, Notice, Segmented, TextArea, Visible } from "../ui/index.ts";
import { Boundary } from "./Boundary.tsx";
import { editable, parseArguments, type Typed, withTyped } from "./edited-arguments.ts";
import type { AnswerDialogProps } from "./Refusals.tsx";
import { type Shown, useApproval } from "./useApproval.ts";

const MOST_FIELDS = 30;
const VIEWS = [
  { value: "fields", label: "Fields" },
  { value: "json", label: "JSON" },
] as const;

function rowsFor(text: string): number {
  return Math.min(12, Math.max(text.split("\n", 12).length, Math.ceil(text.length / 34), 1));
}

interface EditorProps {
  start: JsonObject;
  onReview(edited: JsonObject): void;
  onCancel(): void;
}

function Editor({ start, onReview, onCancel }: EditorProps): ReactNode {
  const [base, setBase] = useState(start);
  const [typed, setTyped] = useState<Typed>(new Map());
  const count = Object.keys(base).length;
  const hasFields = count > 0 && count <= MOST_FIELDS;
  const [json, setJson] = useState(() => (hasFields ? null : prettyJson(start)));
  const [error, setError] = useState<Error | null>(null);

  function withCurrent(use: (current: JsonObject) => void): void {
    try {
      use(json === null ? withTyped(base, typed) : parseArguments(json));
      setError(null);
    } catch (fault) {
      setError(fault as Error);
    }
  }

  const switchTo = (view: "fields" | "json"): void =>
    withCurrent((current) => {
      setBase(current);
      setTyped(new Map());
      setJson(view === "json" || Object.keys(current).length > MOST_FIELDS ? prettyJson(current) : null);
    });

  return (
    <Form onSubmit={() => withCurrent(onReview)}>
      {(hasFields || json === null) && (
        <Segmented label="View" value={json === null ? "fields" : "json"} options={VIEWS} onChange={switchTo} />
      )}
      {json === null ? (
        inReadingOrder(base).map(([name, value]) => {
          const text = typed.get(name) ?? editable(value);
          return (
            <TextArea
              key={name}
              mono
              label={<Visible text={name} />}
              rows={rowsFor(text)}
              value={text}
              onChange={(next) => setTyped(new Map(typed).set(name, next))}
            />
          );
        })
      ) : (
        <TextArea mono label="Arguments" rows={12} value={json} onChange={setJson} />
      )}
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary">
          Review
        </Button>
      </DialogActions>
    </Form>
  );
}

interface EditDialogProps extends AnswerDialogProps {
  shown: Shown;
  usableForSeconds: number;
}

/** Change the arguments, read the result as a call, then sign for it. */
export default function EditDialog({ shown, usableForSeconds, onClose, onAnswered }: EditDialogProps): ReactNode {
  const { asked, edited } = shown.reading;
  const [start, setStart] = useState((edited ?? asked).call.arguments);
  const [edit, setEdit] = useState<HashedCall>();
  const signing = useApproval(edit ? [shown] : [], { usableForSeconds, edit, onSigned: onAnswered });

  function review(changed: JsonObject): void {
    const next = hashCall({ ...asked.call, arguments: changed });
    if (next.hash === (edited ?? asked).hash) throw new Error("Nothing has changed yet.");
    if (next.hash === asked.hash)
      throw new Error("That is what the agent sent. To undo an edit, deny the request and let it ask again.");
    setStart(changed);
    setEdit(next);
  }

  return (
    <Dialog title={edit ? "This will run instead" : "Edit the arguments"} wide onClose={onClose}>
      {edit ? (
        <>
          <CallView call={edit.call}>
            <Boundary call={edit.call} outside={null} />
          </CallView>
          <Notice tone="neutral">
            The mandate's deny rules still apply, and the agent is told what really ran.
            {shown.request.approvals.length > 0 && " Earlier approvals no longer count."}
          </Notice>
          <SigningNotice signing={signing} />
          <DialogActions>
            <Button onClick={() => setEdit(undefined)}>Back</Button>
            <SignButton signing={signing}>Approve edited call</SignButton>
          </DialogActions>
        </>
      ) : (
        <Editor start={start} onReview={review} onCancel={onClose} />
      )}
    </Dialog>
  );
}
