import { type ShellWord, UNKNOWN_WORD } from "../../shell/model.ts";
import { has, type Programs, plainWord, type Reading, type Usage, valuesOf } from "../usage.ts";
import { runsRm } from "./parts.ts";

const TREE: Usage = { tree: true };
const WRITES_ANYWHERE: Usage = {
  does: "write",
  refine: ({ values }) => void values.push({ role: "write", word: UNKNOWN_WORD }),
};

/** The destination may be a folder, in which each source keeps its name. */
function intoFolder(reading: Reading): void {
  const { operands, values, usage } = reading;
  const [named] = valuesOf(reading, "-t --target-directory");
  if (named)
    for (const value of values) if (!value.option) value.role = usage.operands?.startsWith("move") ? "move" : "read";
  const target = named ?? (operands.length > 1 ? operands.at(-1) : plainWord("."));
  for (const source of named || operands.length === 1 ? operands : operands.slice(0, -1)) {
    const name = has(reading, "--parents") ? source.text : (/([^/]*)\/*$/.exec(source.text.slice(-256))?.[1] ?? "");
    const word = { ...(source.known ? target : source), text: `${target?.text}/${name}` } as ShellWord;
    values.push({ role: "write", word, tree: usage.tree });
  }
  for (const suffix of valuesOf(reading, "-S --suffix"))
    values.push({
      role: "write",
      word: target?.known && suffix.known ? { ...target, text: target.text + suffix.text } : UNKNOWN_WORD,
    });
  const replacesTarget = has(reading, "-T --no-target-directory");
  for (const value of values) if (value.word === target) value.tree &&= replacesTarget;
}

const COPIES: Usage = {
  does: "write",
  operands: "read* write",
  options: { write: "-t --target-directory", text: "-S --suffix" },
  flags: "--parents --no-target-directory",
  refine: intoFolder,
};

const FIND_VALUES = new Map([
  ["-fprint", "write"],
  ["-fprint0", "write"],
  ["-fprintf", "write"],
  ["-fls", "write"],
  ["-files0-from", "read"],
  ["-f", "name"],
] as const);

/** The files that it hands to a command are not known. */
function readFind(args: ShellWord[], reading: Reading): void {
  const rest = args.slice(
    Math.max(
      0,
      args.findIndex(({ text }) => !/^-[HLPEXdsx]$/.test(text)),
    ),
  );
  const end = rest.findIndex(({ text }) => /^[-(!]/.test(text));
  const starts = end === 0 ? [plainWord(".")] : rest.slice(0, end === -1 ? undefined : end);
  let command: ShellWord[] | undefined;
  for (const [at, word] of rest.entries()) {
    const role = FIND_VALUES.get(word.text as "-f");
    const isValue = /^-i?(name|path|regex|newer\w*|[amc](time|min))$/.test(rest[at - 1]?.text ?? "");
    if (command && (word.text === ";" || (word.text === "+" && rest[at - 1]?.text === "{}"))) command = undefined;
    else if (command)
      command.push(word.text.includes("{}") ? { ...word, text: "./{}", known: false, shape: "one" } : word);
    else if (!word.known)
      reading.unsure ||= !word.shape || word.shape === "many" || !(isValue || /^[\w./~]/.test(word.text));
    else if (/^-(exec|ok)(dir)?$/.test(word.text)) {
      command = [];
      reading.inner.push(command);
    } else if (role) reading.values.push({ role, word: rest[at + 1] ?? UNKNOWN_WORD });
    reading.given.add(word.text);
  }
  if (has(reading, "-execdir -okdir")) reading.unsure = true;
  const deletes = has(reading, "-delete") || runsRm(reading);
  for (const word of starts) reading.values.push({ role: deletes ? "delete" : "name", word, tree: deletes });
}

/** An archive of a whole project holds its secrets under another name. */
function archiveMayReveal({ values, maybe }: Reading): void {
  if (values.some(({ role, word }) => role === "read" && /^[./~]*$/.test(word.text))) maybe.add("reveal");
}

function readTar(args: ShellWord[], reading: Reading): void {
  const letters = args.filter(({ text }, at) => /^-[a-zA-Z]+$/.test(text) || at === 0).map(({ text }) => text);
  const mode = /[cxt]/.exec(letters.filter((text) => !text.startsWith("--")).join(""))?.[0];
  const isPlain = args.every(
    ({ text }, at) => (at > 0 && !text.startsWith("-")) || /^(-?[cxtzjJvfp]+|--exclude=.*)$/.test(text),
  );
  if (!isPlain || !mode || args.some(({ text }) => text.includes(":"))) reading.deeds.add("run");
  const files = args.slice(1).filter(({ text }) => !text.startsWith("-"));
  for (const [at, word] of files.entries()) {
    reading.values.push(
      at === 0 && mode === "c" ? { role: "write", word } : { role: "read", word, tree: mode === "c" },
    );
  }
  if (mode === "x") reading.values.push({ role: "write", word: UNKNOWN_WORD });
}

export const FILE_TOOLS: Programs = {
  mkdir: { does: "write", operands: "write*", options: { text: "-m --mode" }, inert: true },
  touch: { does: "write", operands: "write*", options: { text: "-t -d --date", name: "-r --reference" }, inert: true },
  tee: { operands: "write*", inert: true },
  mktemp: { does: "write", operands: "name*", options: { write: "-p", text: "-t" } },
  "rm unlink trash": { does: "write", operands: "delete*", with: { "-r -R --recursive": TREE } },
  rimraf: { does: "write", operands: "delete*", tree: true },
  rmdir: { does: "write", operands: "write*", inert: true },
  "shred truncate": { does: "discard", operands: "write*", options: { text: "-s -n --size" } },
  cp: { ...COPIES, with: { "-r -R -a --recursive --archive": TREE } },
  mv: { ...COPIES, operands: "move* write", tree: true },
  ln: COPIES,
  install: {
    ...COPIES,
    options: { ...COPIES.options, text: "-m -o -g" },
    with: { "--strip-program": { also: "run" } },
  },
  "chmod chown chgrp": {
    does: "write",
    operands: "text write*",
    // `chmod -x FILE` has a mode that looks like an option.
    with: { "-R --recursive": TREE, "-x -w -r --reference": { operands: "write*" } },
  },
  "gzip gunzip bzip2 xz": {
    does: "write",
    operands: "edit*",
    with: { "-r --recursive": TREE, "-S --suffix -N --name": { refine: WRITES_ANYWHERE.refine, also: "write" } },
    refine({ operands, values }) {
      for (const word of operands)
        values.push({ role: "write", word: { ...word, text: word.text.replace(/\.(gz|bz2|xz)$/, "") } });
    },
  },
  zip: {
    does: "write",
    operands: "write read*",
    tree: true,
    with: { "-T -m -@": { also: "run" } },
    refine: archiveMayReveal,
  },
  tar: { parse: readTar, refine: archiveMayReveal },
  unzip: { ...WRITES_ANYWHERE, operands: "read text*", with: { "-l -p -t": { does: "read", refine: () => {} } } },
  patch: { ...WRITES_ANYWHERE, operands: "edit read" },
  dd: { does: "run", open: true },
  rsync: {
    ...COPIES,
    tree: true,
    options: { text: "--exclude --include" },
    with: { "--delete --remove-source-files": { also: "discard" }, "-e --rsh --rsync-path": { also: "ssh" } },
    refine(reading) {
      if (reading.operands.some(({ text }) => /^[^/]*:/.test(text))) reading.deeds.add("ssh");
      else reading.values.push({ role: "write", word: reading.operands.at(-1) ?? UNKNOWN_WORD, tree: true });
    },
  },
  "find gfind": { parse: readFind },
  "fd fdfind": {
    operands: "text name*",
    options: {
      text: "-e -t -d -E --extension --type --max-depth --exclude",
      folder: "--base-directory",
      name: "--search-path",
    },
    with: { "-x -X --exec --exec-batch": { also: "run" } },
  },
  sqlite3: {
    does: "run",
    operands: "edit text*",
    refine(reading) {
      const [, ...statements] = reading.operands;
      const onlyLooks =
        statements.length > 0 && statements.every(({ text }) => /^\.(tables|schema)( \w+)?$/.test(text));
      if (onlyLooks && reading.given.size === 0) reading.deeds.delete("run");
    },
  },
  "kill pkill killall": { does: "signal", inert: true },
  "crontab launchctl systemctl service defaults shutdown reboot mount umount sysctl chsh": { does: "configure" },
  "apt apt-get dnf yum apk pacman brew port snap": {
    does: "configure",
    open: true,
    sub: { "list info search show": { does: "run" }, "*": { does: "configure" } },
  },
};
