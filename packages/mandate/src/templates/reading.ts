import type { Rule } from "../types.ts";
import {
  command,
  crossed,
  IN_PROJECT,
  listed,
  NO_CREDENTIALS,
  NO_HOME_CREDENTIALS,
  NO_SHELL_CREDENTIALS,
  SHELL,
  withAnyWords,
} from "./parts.ts";

const READABLE = {
  arg: "$paths",
  within: listed("$project, ~/.cargo/registry, ~/go/pkg/mod, /usr/include, /usr/lib, /usr/local/lib"),
};

/** What the read-only and coding templates share: looking at a project with a client's built-in tools. */
export function readingRules(): Rule[] {
  return [
    NO_CREDENTIALS,
    NO_HOME_CREDENTIALS,
    NO_SHELL_CREDENTIALS,
    {
      id: "read-project",
      effect: "allow",
      description: "Reads and searches the project and installed libraries",
      server: "builtin",
      tool: listed("Read, Glob, Grep, LS, LSP"),
      when: [READABLE],
    },
    {
      id: "subtasks",
      effect: "allow",
      description: "Starts and stops subagents and skills",
      server: "builtin",
      tool: listed("Agent, Task, Skill, TaskStop, KillShell"),
    },
    {
      id: "shell-basics",
      effect: "allow",
      description: "Runs commands that touch no file",
      ...SHELL,
      when: [
        command([
          ...withAnyWords(
            "echo, printf, which, type, command -v, sleep, seq, tr, basename, dirname, uname, set -*, exit",
          ),
          ...listed(
            "pwd, true, false, whoami, id, nproc, date, date +*, date -u, date -u +*, ps aux, docker ps, docker compose ps, df -h, df -h .",
            "hostname, uptime, free -h, docker images, lsof -i :*, ss -ltn, ss -ltnp",
          ),
          ...crossed("node, npm, pnpm, yarn, python, python3, pip, uv, cargo, rustc, ruby, java, git", "--version"),
          ...listed("node -v, npm -v, pnpm -v, yarn -v, python -V, python3 -V, go version, java -version"),
        ]),
      ],
    },
    {
      id: "shell-read",
      effect: "allow",
      description: "Runs commands that read and search files",
      ...SHELL,
      when: [
        command([
          ...withAnyWords(
            "cd, ls, tree, find, fd, cat, head, tail, nl, wc, stat, file, du, realpath, readlink, test, [, [[",
            "grep, egrep, rg, awk, cut, sort, column, diff, cmp, comm, jq, od, hexdump, sha256sum, shasum, md5sum",
            "tac, rev, paste, join, fold, expand, strings, cksum, sha1sum, zcat",
          ),
          ...listed("uniq, uniq -*, xxd, sqlite3 *.db .tables, sqlite3 *.db .schema*"),
        ]),
        READABLE,
      ],
    },
    {
      id: "sed",
      effect: "allow",
      description: "Runs plain sed scripts in the project",
      ...SHELL,
      when: [command(["sed *"]), IN_PROJECT],
    },
    {
      id: "git-read",
      effect: "allow",
      description: "Looks at git history and status",
      ...SHELL,
      when: [
        command([
          ...crossed("git, git --no-pager, git -C *", "status *, diff *, log *, show *, blame *, grep *"),
          ...crossed("git", "ls-files *, ls-tree *, rev-parse *, rev-list *, merge-base *, describe *, shortlog *"),
          ...crossed(
            "git",
            "check-ignore *, stash list, stash show *, worktree list, reflog, tag, tag -l *, remote -v",
          ),
          ...crossed("git", "branch, branch -a, branch -r, branch -v, branch -vv, branch --show-current, remote"),
          ...crossed("git", "cat-file *, show-ref *, for-each-ref *, name-rev *, cherry *, range-diff *, diff-tree *"),
          ...crossed("git", "reflog show *, reflog -*, submodule status, count-objects *"),
          ...crossed("git", "remote get-url *, config user.name, config user.email"),
        ]),
        READABLE,
      ],
    },
    {
      id: "risky-flags",
      effect: "hold",
      description: "This option runs another program, or reads or writes more than the command shows",
      ...SHELL,
      when: [
        command([
          ...crossed("find", "-exec, -execdir, -ok, -okdir, -delete, -fprint*, -fls, -files0-from"),
          ...crossed("fd", "-x, -X, --exec, --exec-batch"),
          ...crossed("rg", "--pre, --hostname-bin, -u, --unrestricted, --no-ignore"),
          ...crossed("sort", "-o, --output, --compress-program, --files0-from"),
          ...crossed("git", "--output, --ext-diff, --upload-pack, grep -O, --open-files-in-pager"),
          ...listed("tree -o, tree -R, file -C, file --compile, jq *env*, jq *ENV*"),
        ]),
      ],
    },
    ...sandboxRules(),
  ];
}

function sandboxRules(): Rule[] {
  const hold = { effect: "hold", description: "This leaves the sandbox", server: "builtin", tool: "*" } as const;
  return [
    { id: "sandbox-off", ...hold, when: [{ arg: "dangerouslyDisableSandbox", equals: true }] },
    { id: "sandbox-network", ...hold, when: [{ arg: "allowed_domains", matches: ".*" }], ...SHELL },
    { id: "sandbox-remote", ...hold, when: [{ arg: "isolation", equals: "remote" }] },
  ];
}

export function readOnlyRules(): Rule[] {
  return [
    ...readingRules(),
    {
      id: "read-tools",
      effect: "allow",
      description: "Uses MCP tools whose names say that they only read",
      tool: listed("read_*, list_*, get_*, search_*, find_*, describe_*, directory_tree"),
    },
    {
      id: "edit-in-place",
      effect: "hold",
      description: "This changes a file",
      ...SHELL,
      when: [command(listed("sed -i, sed --in-place"))],
    },
  ];
}
