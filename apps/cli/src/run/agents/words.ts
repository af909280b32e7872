/** The values that an agent's words give to one flag, in each spelling: `--flag value`, `--flag=value` and `-fvalue`. */
export function valuesOf(args: string[], ...spellings: string[]): string[] {
  return args.flatMap((arg, at) => {
    if (spellings.includes(arg)) return args.slice(at + 1, at + 2);
    const joined = spellings.find((flag) => arg.startsWith(flag.startsWith("--") ? `${flag}=` : flag));
    return joined ? [arg.slice(joined.length).replace(/^=/, "")] : [];
  });
}

/** For an agent that takes its task as a bare word: the last one that reads like a sentence. */
export function proseIn(args: string[]): string | undefined {
  return args.findLast((arg) => /^[^-=][^=\s]*\s/.test(arg));
}
