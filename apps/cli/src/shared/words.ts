/** "a, b and c", or past `most`, "a, b and 7 more". */
export function listOf(items: Iterable<string>, most = Number.POSITIVE_INFINITY): string {
  const all = [...items];
  return new Intl.ListFormat("en-GB").format(
    all.length > most ? [...all.slice(0, most), `${all.length - most} more`] : all,
  );
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** For a POSIX shell, which is Git Bash on Windows. */
export function shellLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(" ");
}
