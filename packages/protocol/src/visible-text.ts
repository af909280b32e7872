// Building these Unicode classes takes milliseconds, which a short-lived process should not pay for plain text.
// A literal would be built as soon as the file is parsed.
const INVISIBLE = String.raw`(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
const invisible = (): RegExp => new RegExp(INVISIBLE, "gu");

/** Characters that draw nothing, look like a plain space, or change how their neighbours are drawn. */
export const INVISIBLE_CHARACTER = /* @__PURE__ */ invisible();

/** `U+202E` */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Someone else's text as one harmless line, for terminals, notifications and reasons. */
export function visibleText(text: string): string {
  return /^[ -~]*$/.test(text) ? text : text.replace(invisible(), (character) => `<${codePointName(character)}>`);
}
