import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./Button.tsx";
import { ErrorNotice } from "./Notice.tsx";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** A modal that is open while it is mounted: `{open && <Dialog …/>}`. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // On a phone the keyboard would cover the sheet before it has been read.
    if (matchMedia("(pointer: fine)").matches)
      dialog?.querySelector<HTMLElement>("input.input, textarea.input")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className="dialog"
      data-wide={wide || undefined}
      aria-labelledby={titleId}
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
    >
      <div className="dialog-header">
        <h2 id={titleId}>{title}</h2>
        <Button variant="ghost" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
    </dialog>
  );
}

/** The buttons at a dialog's end, the main one last. `pinned` keeps them in view, so it is not for approving a call. */
export function DialogActions({ pinned, children }: { pinned?: boolean; children: ReactNode }): ReactNode {
  return <div className={pinned ? "dialog-footer dialog-actions" : "dialog-actions"}>{children}</div>;
}

interface ConfirmProps extends DialogProps {
  confirmLabel: string;
  /** From `useAction`. */
  action: { mutate(): void; isPending: boolean; error: Error | null };
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ confirmLabel, action, children, ...dialog }: ConfirmProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <div className="stack-sm">{children}</div>
      <ErrorNotice error={action.error} />
      <DialogActions>
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant="danger" busy={action.isPending} onClick={() => action.mutate()}>
          {confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
