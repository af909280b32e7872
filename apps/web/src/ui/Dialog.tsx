import { X } from "lucide-react";
import {
  type ComponentProps,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Button } from "./Button.tsx";
import { ErrorNotice } from "./Notice.tsx";

interface DialogProps {
  title: string;
  wide?: boolean;
  /**
   * What closing would lose, as a sentence, or `false` for nothing. By default it is whatever has been entered in the
   * dialog. Escape and the ✕ ask first. A Cancel button that calls `onClose` does not.
   */
  loses?: string | false;
  onClose(): void;
  children: ReactNode;
}

/** Has the browser ask before the page is reloaded or closed. */
export function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [isNeeded]);
}

function Modal({
  title,
  wide,
  onClose,
  children,
  ...rest
}: Omit<DialogProps, "loses"> & Pick<ComponentProps<"dialog">, "role" | "onChange">): ReactNode {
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

  // The browser closes it for Escape and the back gesture, and a page cannot always prevent that. Only unmounting counts.
  function closedByBrowser({ target }: SyntheticEvent): void {
    if (target !== ref.current || ref.current.open) return;
    ref.current.showModal();
    onClose();
  }

  return (
    <dialog
      ref={ref}
      className="dialog"
      data-wide={wide || undefined}
      aria-labelledby={titleId}
      onCancel={(event) => {
        if (event.target !== ref.current || !event.cancelable) return;
        event.preventDefault();
        onClose();
      }}
      onClose={closedByBrowser}
      {...rest}
    >
      <div className="dialog-header">
        <h2 id={titleId}>{title}</h2>
        <Button variant="ghost" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
    </dialog>
  );
}

/** A modal that is open while it is mounted: `{open && <Dialog …/>}`. */
export function Dialog({ loses, onClose, ...modal }: DialogProps): ReactNode {
  const [wasEdited, setEdited] = useState(false);
  const [asking, setAsking] = useState(false);
  const loss = loses ?? (wasEdited && "What you have entered will be lost.");
  const stay = (): void => setAsking(false);
  useLeaveWarning(loss !== false);
  return (
    <>
      <Modal {...modal} onChange={() => setEdited(true)} onClose={loss ? () => setAsking(true) : onClose} />
      {asking && (
        <Modal title="Close this?" role="alertdialog" onClose={stay}>
          <p>{loss}</p>
          <DialogActions>
            <Button variant="danger" onClick={onClose}>
              Close anyway
            </Button>
            <Button variant="primary" onClick={stay}>
              Keep it open
            </Button>
          </DialogActions>
        </Modal>
      )}
    </>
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
    <Dialog loses={false} {...dialog}>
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
