const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const INTERPRETERS = names(`sh bash zsh dash ksh fish csh tcsh ash pwsh powershell cmd python pypy ipython node nodejs
  deno bun tsx ts-node ruby irb perl php lua luajit r rscript julia java jshell groovy osascript tclsh expect awk gawk
  mawk psql mysql sqlite redis-cli mongosh source .`);

const LAUNCHERS = names(`eval exec env sudo doas su xargs time timeout nice nohup setsid stdbuf command builtin busybox
  watch parallel ssh chroot npx pnpx bunx uvx`);

/** `/usr/bin/Python3.12` and `python.exe` are both `python`. */
export function programName(word: string): string {
  const base = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1).toLowerCase();
  return /^([a-z-]+)[\d.]*(?:exe)?$/.exec(base)?.[1] ?? base;
}

/** A program that runs whatever code it is given. */
export function isInterpreter(word: string): boolean {
  return INTERPRETERS.has(programName(word));
}

/** A program that starts whichever other program it is told to. */
export function isLauncher(word: string): boolean {
  return LAUNCHERS.has(programName(word));
}
