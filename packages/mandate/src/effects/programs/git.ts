import { type ShellWord, UNKNOWN_WORD } from "../../shell/model.ts";
import { doesInstead, has, type Programs, type Reading, type Repository, type Usage, valuesOf } from "../usage.ts";
import { checkRemote, readPush } from "./git-push.ts";

const RUNS: Usage = { also: "run" };
const DISCARDS: Usage = { also: "discard" };
const SKIPS: Usage = { also: "skip-checks" };
const LOOKS: Usage = { does: "read" };
const CONFIGURES: Usage = { does: "configure" };
const COMMITS: Usage = { does: "commit" };

/** Settings that run nothing and send nothing elsewhere. */
const PLAIN_SETTING =
  /^((user\.(name|email)|(color|advice|log|status)\.[\w.]+|core\.(quotepath|autocrlf)|init\.defaultbranch|diff\.(renames|algorithm|noprefix))=|(commit|tag)\.gpgsign=false$|(core\.pager|pager\.\w+)=(cat|false)?$|(core|sequence)\.editor=(true|:)$)/i;

const HOOKS_SETTING = /^core\.hookspath/i;

/** `HEAD:path` is read for certain. Any other word may be a revision or a path. */
function readRevisions({ values }: Reading): void {
  for (const value of values.filter(({ role, word, option }) => (role === "input" || option === "-L") && word.known)) {
    const path = /^[^:]*:(?:\d:)?([^/(!^].*)/s.exec(value.word.text)?.[1];
    if (path) Object.assign(value, { role: "read", word: { text: path, known: true } });
    else if (!value.option && /[*?[]/.test(value.word.text)) value.role = "filter";
  }
}

const SHOWS: Usage = {
  operands: "input*",
  options: {
    text: "-n -S -G -L --grep --author --since --until --after --before --max-count --diff-filter",
    suffix: "--format --pretty --date -U -M -C -B",
    write: "--output",
    read: "-O --contents",
  },
  flags: "--text",
  with: { "--ext-diff --textconv --filters": RUNS, "--no-index": { operands: "read*", tree: true, maybe: "reveal" } },
  refine: readRevisions,
};

/** `.github`, `v1.2` and `conf.d` are more likely folders. */
const isOneFile = ({ text }: ShellWord): boolean =>
  /^[^:*?[][^*?[]*$/.test(text) &&
  /[^/]\.(?!d$)[a-zA-Z]\w*$|(^|\/)([A-Z]\w*file|\.\w*(ignore|rc|attributes|editorconfig|keep))$/.test(text.slice(-64));

/** Putting one named file back is an edit. A folder or a pattern may hold any amount of work. */
function restores(paths: ShellWord[], reading: Reading): void {
  for (const word of paths) {
    if (word.known && !isOneFile(word)) reading.deeds.add("discard");
    if (!word.known || word.unordered) reading.maybe.add("discard");
    reading.values.push({ role: "write", word, tree: !isOneFile(word) });
  }
}

function switches(reading: Reading, repository: Repository): void {
  const [target] = [...valuesOf(reading, "-b -B -c -C --orphan --create --force-create"), ...reading.operands];
  repository.noteBranch(target?.known && /^\w/.test(target.text) && !has(reading, "-t --track") ? target.text : null);
}

function checksOut(reading: Reading, repository: Repository): void {
  const { operands, beforeDashes } = reading;
  const [first] = operands;
  const isPath = (word: ShellWord): boolean =>
    /^[.:/]|\/$|[*?[]/.test(word.text) || repository.holdsWork(word) === true;
  const takesPaths =
    has(reading, "--ours --theirs") || (first !== undefined && !has(reading, "-b -B") && isPath(first));
  const paths = operands.slice(beforeDashes ?? (takesPaths ? 0 : 1));
  if (paths.length > 0) restores(paths, reading);
  else switches(reading, repository);
}

/** Once an ignored file is staged, a diff prints it. */
function forcesIn({ operands, maybe }: Reading): void {
  if (operands.length === 0 || !operands.every((word) => word.known && isOneFile(word))) maybe.add("reveal");
}

const changesUnnamedFiles: Usage["refine"] = ({ values }) => void values.push({ role: "write", word: UNKNOWN_WORD });

const MERGES: Usage = {
  does: "commit",
  options: { text: "-m -X -s --message --strategy --onto", read: "-F --file" },
  with: { "-s --strategy": RUNS, "--no-verify": SKIPS },
};

const FETCHES: Usage = {
  does: "pull",
  options: { text: "--depth --deepen -j -X -o --filter" },
  with: {
    "--upload-pack --exec -s --strategy": RUNS,
    "-f --force -u --update-head-ok": DISCARDS,
    "--no-verify": SKIPS,
  },
  refine(reading) {
    const [remote, ...refs] = reading.operands;
    for (const word of has(reading, "-m --multiple") ? reading.operands : [remote]) checkRemote(word, reading);
    const local = refs.filter(({ text }) => /:(?!refs\/remotes\/)/.test(text));
    if (local.some(({ text }) => text.startsWith("+") || (text.includes("*") && has(reading, "-p --prune"))))
      reading.deeds.add("discard");
  },
  flags: "--multiple --prune",
};

const SUBCOMMANDS: Programs = {
  "log show diff diff-tree diff-index diff-files range-diff whatchanged shortlog blame annotate cat-file": SHOWS,
  [`status rev-parse rev-list merge-base merge-tree describe name-rev cherry show-ref show-branch for-each-ref ls-tree
    ls-files check-ignore check-attr check-ref-format count-objects version fsck patch-id`]: {
    options: { text: "--format --sort", write: "--output" },
  },
  grep: {
    operands: "text input*",
    options: { text: "-e -A -B -C -m", read: "-f" },
    with: {
      "-e -f": { operands: "input*" },
      "-O --open-files-in-pager --textconv": RUNS,
      "--no-index --no-exclude-standard": { maybe: "reveal" },
    },
    refine: readRevisions,
  },
  "add stage": {
    ...COMMITS,
    operands: "input*",
    options: { read: "--pathspec-from-file" },
    with: { "-f --force": { operands: "read*", refine: forcesIn }, "-e --edit": RUNS },
  },
  commit: {
    ...COMMITS,
    operands: "name*",
    options: {
      text: "-m -C -c --message --author --date --fixup --squash --trailer",
      read: "-F --file -t --template",
      suffix: "-S -u",
    },
    with: { "-n --no-verify": SKIPS },
  },
  checkout: {
    ...COMMITS,
    options: { text: "-b -B --orphan" },
    flags: "--ours --theirs --track",
    with: { "-f --force -B -p --patch --pathspec-from-file": DISCARDS },
    consult: checksOut,
  },
  switch: {
    ...COMMITS,
    options: { text: "-c -C --create --force-create --orphan" },
    flags: "--track",
    with: { "-f --force -C --force-create --discard-changes": DISCARDS },
    consult: switches,
  },
  restore: {
    ...COMMITS,
    options: { text: "-s --source" },
    flags: "--staged",
    with: { "-p --patch --pathspec-from-file": DISCARDS, "-W --worktree": { also: "write" } },
    refine(reading) {
      if (!has(reading, "-S --staged") || has(reading, "-W --worktree")) restores(reading.operands, reading);
    },
  },
  reset: { ...COMMITS, with: { "--hard --merge": DISCARDS } },
  clean: {
    does: "discard",
    options: { text: "-e --exclude" },
    with: { "-n --dry-run": LOOKS, "--no-dry-run": DISCARDS },
  },
  rm: {
    ...COMMITS,
    operands: "write*",
    with: { "-f --force": DISCARDS, "-r": { tree: true }, "--cached": { operands: "name*" } },
  },
  mv: { ...COMMITS, operands: "move* write", with: { "-f --force": DISCARDS } },
  branch: {
    ...COMMITS,
    options: { text: "--contains --no-contains --merged --no-merged --points-at --sort --format -u" },
    alone: LOOKS,
    with: {
      "-l --list -a -r --all --remotes": LOOKS,
      "-d --delete -c --copy -u --set-upstream-to --unset-upstream": { also: "commit" },
      "-m --move -M": { also: "commit", consult: (_reading, repository) => repository.noteBranch(null) },
      "-D -f --force -M -C": DISCARDS,
      "--edit-description": RUNS,
    },
  },
  tag: {
    ...COMMITS,
    options: { text: "-m -u --message --contains --points-at --merged --sort --format", read: "-F --file" },
    alone: LOOKS,
    with: { "-l --list": LOOKS, "-d --delete -f --force": DISCARDS },
    consult: ({ operands: [name] }, repository) => name && repository.noteTag(name.text),
  },
  stash: {
    ...COMMITS,
    shares: true,
    options: { text: "-m --message" },
    with: { "-a --all": { also: "discard", maybe: "reveal" } },
    sub: {
      "list show": SHOWS,
      "drop clear": { does: "discard" },
      "push *": { ...COMMITS, operands: "write*" },
      "pop apply save": COMMITS,
      branch: { ...COMMITS, consult: switches },
    },
  },
  "merge cherry-pick revert": MERGES,
  rebase: {
    ...MERGES,
    options: { ...MERGES.options, line: "-x --exec" },
    with: { ...MERGES.with, "-x --exec": RUNS },
    consult: ({ operands }, repository) => operands.length > 1 && repository.noteBranch(null),
  },
  "apply am": {
    ...COMMITS,
    operands: "read*",
    refine: changesUnnamedFiles,
    with: {
      "--check --stat --numstat": { does: "read", refine: () => {} },
      "--apply": { also: "write", refine: changesUnnamedFiles },
    },
  },
  init: {
    ...COMMITS,
    operands: "write",
    options: { text: "-b --initial-branch" },
    with: { "--template --separate-git-dir": RUNS },
  },
  bisect: { sub: { "start good bad old new skip reset log": COMMITS, run: { does: "run", operands: "command" } } },
  reflog: { sub: { "expire delete drop": { does: "discard" }, "show *": SHOWS } },
  worktree: {
    sub: {
      list: LOOKS,
      add: { ...COMMITS, operands: "write text", options: { text: "-b -B --reason" }, with: { "-B": DISCARDS } },
      remove: { ...COMMITS, operands: "name", with: { "-f --force": DISCARDS } },
      move: { ...COMMITS, operands: "name write" },
      "prune lock unlock repair": COMMITS,
    },
  },
  remote: { flags: "-v --verbose", sub: { "get-url": LOOKS, "show update prune": { does: "pull" }, "*": CONFIGURES } },
  config: {
    ...CONFIGURES,
    options: { read: "-f --file", text: "--type --default" },
    refine(reading) {
      const words = reading.operands.map(({ text }) => text).filter((text, at) => at > 0 || !/^(get|list)$/.test(text));
      const gets = has(reading, "--get --get-all --get-regexp") || words.length < reading.operands.length;
      const onlyNames =
        words.length <= 1 && !has(reading, "-e --edit --unset --unset-all --remove-section") && words[0] !== "edit";
      if (!gets && !onlyNames) {
        if (words.some((text) => HOOKS_SETTING.test(text))) reading.deeds.add("skip-checks");
        return;
      }
      doesInstead(reading, "read");
      // A checkout made in CI keeps its token in a header setting.
      if (!/^(user|core|remote|branch|init|commit|pull|push)\./.test(words[0] ?? "")) reading.maybe.add("reveal");
    },
    flags: "--get --get-all --get-regexp",
    with: { "--edit --unset --unset-all --remove-section": { also: "configure" } },
  },
  "symbolic-ref": {
    refine: (reading) => (reading.operands.length > 1 || has(reading, "-d")) && reading.deeds.add("discard"),
    with: { "--delete": DISCARDS },
  },
  submodule: {
    sub: {
      "status summary": LOOKS,
      foreach: { does: "run", mayWrap: true },
      "update init sync": { does: "install", with: { "-f --force": DISCARDS } },
      deinit: { does: "discard" },
      add: { does: "add-package" },
    },
  },
  "fetch pull ls-remote": FETCHES,
  clone: {
    does: "connect",
    operands: "url write",
    options: { text: "-b --branch --depth -o" },
    with: { "-u --upload-pack -c --config --template": RUNS },
  },
  push: {
    does: "nothing",
    options: { text: "-o --push-option --repo" },
    flags: "--follow-tags",
    with: {
      "-f --force --force-with-lease -d --delete --mirror --prune": { also: "force-push" },
      "--tags --follow-tags --mirror": { also: "push-tag" },
      "--all --branches --mirror": { also: "push-default" },
      "--receive-pack --exec --repo --recurse-submodules": RUNS,
      // GitLab merges on such an option.
      "-o --push-option": { maybe: "merge" },
      "--no-verify": SKIPS,
    },
    consult: readPush,
  },
  "update-ref filter-branch filter-repo prune checkout-index replace": { does: "discard" },
  "read-tree": { ...COMMITS, with: { "-u --reset": DISCARDS } },
  gc: { ...COMMITS, with: { "--prune": DISCARDS } },
  "credential credential-store credential-cache credential-osxkeychain": { does: "reveal" },
  "send-email": { does: "publish" },
  "send-pack http-push": { does: "force-push" },
  "subtree lfs svn p4": {
    sub: { "push dcommit submit": { does: "run", maybe: "push-default" }, "*": { does: "run" } },
  },
};

export const GIT: Programs = {
  // It pushes bookmarks, whichever branch is checked out.
  jj: { open: true, sub: { git: { open: true, sub: { push: { does: "run", maybe: "push-default" } } } } },
  git: {
    options: { folder: "-C", text: "-c --config-env --namespace", any: "--git-dir --work-tree" },
    with: { "--git-dir --work-tree --exec-path --config-env --namespace": RUNS },
    flags: "-p -P --paginate --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects",
    sub: SUBCOMMANDS,
    always(reading) {
      for (const { text, known } of valuesOf(reading, "outer-c")) {
        if (known && PLAIN_SETTING.test(text)) continue;
        reading.deeds.add("run");
        if (HOOKS_SETTING.test(text)) reading.deeds.add("skip-checks");
        // These can turn any command into a push, or send one elsewhere.
        if (/^(alias|push|remote|include)/i.test(text)) reading.maybe.add("push-default");
      }
    },
  },
};
