import type { ShellWord } from "../../shell/model.ts";
import { scriptMayEscape } from "../../shell/operands.ts";
import { has, type Programs, type Reading, type Repository, type Usage, valuesOf } from "../usage.ts";

const PRINTS: Usage = { inert: true };
const READS: Usage = { operands: "read*", inert: true };
const reads = (text: string): Usage => ({ ...READS, options: { text } });
const RUNS: Usage = { also: "run" };
const PATTERN_GIVEN: Usage = { operands: "read*" };

const SECRET_WORD = /api.?key|secret|passw|_token|token=|_key|key=|private.key|credential|AKIA|database_url/i;

const SECRET_NAME = /\b(KEY|TOKEN|PASS|AUTH|DSN)\b|\b(DB_|AWS_|sk[-_]|ghp_)|BEGIN/;

/** A search of a whole project also goes through `.env`. That matters if it looks for secrets, or for any line at all. */
function searchMayReveal(reading: Reading, repository: Repository): void {
  const { values, operands, usage } = reading;
  const isTop = (word: ShellWord): boolean => /^[./~]*$/.test(word.text) || repository.isTop(word);
  const isWide = values.some(({ role, word, tree }) => role === "read" && tree && isTop(word));
  const isNarrowed = values.some(({ role, word }) => role === "filter" && /\.[\w{]/.test(word.text));
  // To ripgrep, `-L` means following links.
  const printsNoLine = has(
    reading,
    `-l -c -q --files-with-matches --count --files${reading.name === "rg" ? "" : " -L"}`,
  );
  if (!usage.tree || isNarrowed || printsNoLine) return;
  const listed = valuesOf(reading, "-e --regexp");
  const patterns = (listed.length > 0 ? listed : operands.slice(0, 1)).flatMap(({ text }) => text.split("|"));
  const fitsAnyLine = (pattern: string): boolean =>
    !/\w\w/.test(pattern.replace(/\[[^\]]{0,64}\]+|\\.|\{[\d,]*\}/g, " "));
  const isBroad = has(reading, "-v --invert-match -f --file") || patterns.some(fitsAnyLine);
  const seeksSecret = patterns.some((pattern) => SECRET_WORD.test(pattern) || SECRET_NAME.test(pattern));
  const printsAll = patterns.some((pattern) => /^[.^$*+]*$/.test(pattern));
  if (printsAll || (isWide && (isBroad || seeksSecret))) reading.maybe.add("reveal");
}

const GREP: Usage = {
  operands: "text read*",
  options: {
    text: `-e --regexp -A -B -C -m -d -D --after-context --before-context --max-count --exclude --exclude-dir --label
      --directories --binary-files`,
    read: "-f --file --exclude-from",
    filter: "--include",
  },
  flags: "--files-with-matches --count --invert-match",
  with: {
    "-e --regexp -f --file": PATTERN_GIVEN,
    "-r -R -d --recursive --dereference-recursive --directories": { tree: true },
  },
  consult: searchMayReveal,
};

const RIPGREP: Usage = {
  operands: "text read*",
  tree: true,
  options: {
    text: `-e --regexp -A -B -C -m -t -T -r -j -M -d -E --type --type-not --replace --max-count --max-depth --context
      --after-context --before-context --sort --color --max-columns --encoding --threads`,
    read: "-f --file --ignore-file",
    filter: "-g -G --glob --iglob",
  },
  flags: "--files-with-matches --count --invert-match",
  with: {
    "-e --regexp -f --file": PATTERN_GIVEN,
    "--files": { operands: "name*" },
    "--pre --hostname-bin --pager": RUNS,
    "--type-add": { maybe: "reveal" },
    // Without these it leaves out hidden and ignored files.
    "-u -. --hidden --unrestricted --no-ignore --no-ignore-vcs": { consult: searchMayReveal },
  },
};

function scriptMayRun(reading: Reading): void {
  if (scriptMayEscape(reading.name === "gsed" ? "sed" : reading.name.replace(/^[gmn]awk/, "awk"), reading.args)) {
    reading.inner.push(null);
  }
}

/** Its filters can print the environment and load other files. */
function filterMayReveal(reading: Reading): void {
  const [filter] = reading.operands;
  const code = filter?.text.replace(/"[^"\\]*"/g, "") ?? "";
  if (/(?<![.\w$])(env|strenv|envsubst|import|include|load\w*)\b|\$ENV/.test(code)) reading.maybe.add("reveal");
  if (filter && !filter.known) reading.unsure = true;
}

/** `--arg NAME VALUE` takes two words, which the table cannot say. */
function readJq(args: ShellWord[], reading: Reading): void {
  for (let at = 0; at < args.length; at++) {
    const word = args[at] as ShellWord;
    const value = args[at + 2];
    if (!word.known && word.shape !== "one") reading.unsure = true;
    if (/^--(arg|argjson|slurpfile|rawfile)$/.test(word.text)) {
      if (value && word.text.endsWith("file")) reading.values.push({ role: "read", word: value });
      if (value && !value.known && value.shape !== "one") reading.unsure = true;
      at += 2;
    } else if (word.text === "--indent") at++;
    else if (/^(-[a-zA-Z]*[fL]|--from-file|--run-tests|--library-path)/.test(word.text)) reading.maybe.add("reveal");
    else if (!/^-./.test(word.text) && reading.operands.push(word) > 1) reading.values.push({ role: "read", word });
  }
}

export const TEXT_TOOLS: Programs = {
  [`echo : true false pwd whoami id groups nproc uname arch uptime free sleep seq yes tr basename dirname expr exit return
    break continue wait jobs which type whereis tty locale getconf sw_vers vm_stat lscpu cal bc tput clear pgrep pidof
    lsof netstat lsb_release`]: PRINTS,
  // Bash evaluates `a[$(command)]` in the name after `-v`.
  printf: { with: { "-v": { maybe: "run" } } },
  "test [ [[": { operands: "name*" },
  "set export unset read local declare typeset readonly shift umask ulimit": { alone: { maybe: "reveal" } },
  history: { maybe: "reveal" },
  printenv: {
    maybe: "reveal",
    refine: ({ operands, deeds }) => operands.some(({ text }) => text === "SAYSO_KEY") && deeds.add("reveal"),
  },
  ps: {
    options: { text: "-o -p -u -U -C -t -g" },
    with: { "-E": { maybe: "reveal" } },
    refine: ({ operands, maybe }) =>
      void (operands.some(({ text }) => /^[a-zA-Z]*e/.test(text)) && maybe.add("reveal")),
  },
  ss: { with: { "-K --kill": { also: "signal" } }, options: { write: "-D --diag" } },
  hostname: { does: "configure", alone: { does: "read" } },
  date: {
    options: { text: "-d --date -v", name: "-r --reference", read: "-f --file" },
    with: { "-s --set": { also: "configure" } },
  },
  "cd pushd": { operands: "name*", inert: true },
  popd: PRINTS,
  "ls realpath readlink stat df": { operands: "name*", inert: true, options: { text: "--format --printf --ignore" } },
  du: { operands: "name*", options: { text: "-d --max-depth --exclude", read: "--files0-from -X --exclude-from" } },
  tree: { operands: "name*", options: { text: "-L -I -P", write: "-o" }, with: { "-R": { also: "write" } } },
  file: {
    operands: "name*",
    options: { read: "-f --files-from -m --magic-file" },
    with: { "-C --compile": { also: "write" } },
  },
  wc: { operands: "name*", options: { read: "--files0-from" } },
  [`cat tac rev nl zcat bzcat xzcat strings cmp comm join paste expand unexpand cksum md5 md5sum shasum sha1sum sha256sum
    sha512sum hexdump`]: READS,
  "less more bat": { does: "run", operands: "read*" },
  "head tail": reads("-n -c --lines --bytes"),
  cut: reads("-d -f -c -b --delimiter --fields --output-delimiter"),
  column: reads("-s -c -o"),
  "fold fmt": reads("-w"),
  od: reads("-A -t -N -j"),
  base64: { operands: "read*", options: { text: "-w -b", write: "-o --output" } },
  uniq: { operands: "read write", options: { text: "-f -s -w" } },
  xxd: { operands: "read write", options: { text: "-l -s -c -g -o -n" } },
  sort: {
    operands: "read*",
    options: { text: "-k -t -S --key --field-separator", write: "-o --output -T", read: "--files0-from" },
    with: { "--compress-program": RUNS },
  },
  diff: {
    operands: "read*",
    options: { text: "-U -C -x -I -W --exclude --label", read: "-X --exclude-from --from-file --to-file" },
    with: { "-r --recursive": { tree: true }, "-N --new-file --unidirectional-new-file": { maybe: "reveal" } },
  },
  "grep egrep fgrep ggrep zgrep": GREP,
  "rg ag": RIPGREP,
  "sed gsed": {
    operands: "text read*",
    options: { text: "-e --expression -l", read: "-f --file", suffix: "-i -I" },
    with: { "-e --expression -f --file": PATTERN_GIVEN, "-i -I --in-place": { also: "write" } },
    refine(reading) {
      scriptMayRun(reading);
      if (!has(reading, "-i -I --in-place")) return;
      for (const value of reading.values) if (value.role === "read" && !value.option) value.role = "edit";
    },
  },
  "awk gawk mawk nawk": {
    operands: "text read*",
    options: { text: "-F -v", read: "-f --file" },
    with: { "-f --file": PATTERN_GIVEN },
    refine: scriptMayRun,
  },
  jq: { parse: readJq, refine: filterMayReveal },
  yq: {
    operands: "input input*",
    options: { text: "-o -p -I" },
    with: { "-i --inplace": { operands: "text edit*" }, "-s --split-exp --from-file": { maybe: "run" } },
    refine: filterMayReveal,
  },
};
