import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { codePointName, INVISIBLE_CHARACTER } from "@sayso/protocol";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--info)" },
  { tag: tags.string, color: "var(--ok)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
]);

const theme = EditorView.theme({
  "&": { border: "1px solid var(--border-input)", borderRadius: "var(--radius)", background: "var(--surface-sunken)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.55", borderRadius: "inherit" },
  ".cm-content": { minHeight: "16rem", padding: "var(--space-2) 0", caretColor: "var(--text)" },
  // Wrapping between words would leave an indent alone on its line.
  ".cm-content.cm-lineWrapping": { wordBreak: "break-all" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--text-muted)" },
  ".cm-lintRange-error": { background: "var(--danger-soft)", textDecoration: "underline wavy var(--danger)" },
  ".cm-tooltip": {
    maxWidth: "min(28rem, 90vw)",
    border: "1px solid var(--border-strong)",
    background: "var(--surface)",
  },
});

function invisibleChip(code: number): HTMLElement {
  const textContent = codePointName(String.fromCodePoint(code));
  return Object.assign(document.createElement("span"), { className: "invisible", textContent });
}

/** Left to itself, Chromium types over a selection with inline styles, which the content security policy refuses. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

export function createEditor(parent: HTMLElement, doc: string, onChange: (text: string) => void): EditorView {
  const nonce = document.querySelector<HTMLElement>('meta[property="csp-nonce"]')?.nonce ?? "";
  return new EditorView({
    parent,
    doc,
    extensions: [
      EditorView.cspNonce.of(nonce),
      EditorView.contentAttributes.of({ "aria-label": "Mandate as JSON", tabindex: "0" }),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.lineWrapping,
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
      highlightSpecialChars({ specialChars: new RegExp(INVISIBLE_CHARACTER), render: invisibleChip }),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      syntaxHighlighting(colours),
      bracketMatching(),
      history(),
      indentOnInput(),
      json(),
      lineNumbers(),
      theme,
    ],
  });
}
