export function listOf(items: Iterable<string>): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en-GB")} ${count === 1 ? noun : plural}`;
}
