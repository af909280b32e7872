export type TextTest = (text: string) => boolean;

/** For names and shell words: `*` matches any characters, and nothing else is special. It never backtracks. */
export function wildcard(pattern: string): TextTest {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return (text) => text === pattern;
  return (text) => {
    if (!text.startsWith(first) || !text.endsWith(last)) return false;
    let at = first.length;
    for (const piece of middle) {
      at = text.indexOf(piece, at);
      if (at === -1) return false;
      at += piece.length;
    }
    return at <= text.length - last.length;
  };
}

/** Text as a file system or a decoder that ignores letter case compares it. */
export function fold(text: string): string {
  return /^[ -~]*$/.test(text) ? text.toLowerCase() : text.toUpperCase().toLowerCase().normalize("NFC");
}
