import { applyEdits, type FormattingOptions, modify } from "jsonc-parser";

function formattingOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const insertSpaces = !indent.startsWith("\t");
  return { insertSpaces, tabSize: insertSpaces ? indent.length : 4, eol: text.includes("\r\n") ? "\r\n" : "\n" };
}

/**
 * Sets one value in a JSON file's text, or removes it if `value` is `undefined`. An index of -1 appends.
 * Comments, indentation, line endings and a byte order mark stay.
 */
export function setJson(text: string | undefined, path: (string | number)[], value: unknown): string {
  const mark = text?.startsWith("\uFEFF") ? "\uFEFF" : "";
  const body = text?.trim() ? text.slice(mark.length) : "{}\n";
  return mark + applyEdits(body, modify(body, [...path], value, { formattingOptions: formattingOf(body) }));
}
