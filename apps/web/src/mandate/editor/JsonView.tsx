import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { Card, CopyButton, Notice, plural } from "../../ui/index.ts";
import { createEditor } from "./code-editor.ts";
import { type PlacedFault, placeFaults } from "./fault-places.ts";
import type { Draft } from "./useDraft.ts";

const FAULTS_LISTED = 5;

export default function JsonView({ draft: { text, faults, setText } }: { draft: Draft }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** Texts that the editor itself reported. One may come back after newer typing, which it must not undo. */
  const typed = useRef<string[]>([]);
  const placed = useMemo(() => placeFaults(text, faults), [text, faults]);
  const onTyped = useEffectEvent((next: string) => {
    if (next === text) return;
    typed.current.push(next);
    setText(next);
  });
  const create = useEffectEvent((parent: HTMLElement) => createEditor(parent, text, (next) => onTyped(next)));

  useEffect(() => {
    const view = create(holder.current as HTMLElement);
    editor.current = view;
    return () => view.destroy();
  }, []);
  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    if (view.state.doc.toString() !== text) {
      if (typed.current.includes(text)) return;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    }
    typed.current = [];
    view.dispatch(
      setDiagnostics(
        view.state,
        placed.map((fault) => ({ ...fault, severity: "error" })),
      ),
    );
  }, [text, placed]);

  function goTo({ from }: PlacedFault): void {
    editor.current?.dispatch({ selection: { anchor: from }, scrollIntoView: true });
    editor.current?.focus();
  }
  return (
    <Card
      title="JSON"
      description="Comments and trailing commas are fine here. They are not signed, and the forms do not keep them."
      actions={<CopyButton text={text} label="the mandate" />}
    >
      <div ref={holder} className="json-editor" />
      <div className="json-faults" aria-live="polite">
        {placed.length > 0 && (
          <Notice tone="warn" title={`${plural(placed.length, "error")} to fix`}>
            <ul className="plain-list">
              {placed.slice(0, FAULTS_LISTED).map((fault) => (
                <li key={fault.message}>
                  <button type="button" onClick={() => goTo(fault)}>
                    <u>Line {fault.line}</u>: {fault.message}
                  </button>
                </li>
              ))}
            </ul>
          </Notice>
        )}
      </div>
    </Card>
  );
}
