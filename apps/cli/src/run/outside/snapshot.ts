// Outside the sandbox, git never opens the agent's checkout, whose hooks, settings and attributes could name programs.
// It works in a private bare repository, made of the checkout's refs and the settings from before the run.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@sayso/client";
import { shellLine } from "../../shared/words.ts";
import { makeTemporaryFolder } from "../folders.ts";
import { type Repository, type Setting, settingOf } from "../repository.ts";
import type { Checkout } from "./checkout.ts";

const NOT_COPIED =
  /^(include|extensions\.|core\.(bare|worktree|hookspath|fsmonitor|repositoryformatversion)$|fetch\.recurse|submodule\.)/;
const PRE_PUSH = `cd "$1" && cd "$(git rev-parse --show-toplevel)" && shift && hook=$(git rev-parse --git-path hooks/pre-push) || exit
[ ! -x "$hook" ] || exec "$hook" "$@"`;

function configText(settings: Setting[]): string {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const lines = settings.map(([key, value]) => {
    const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/s.exec(key) ?? [];
    return `[${section}${subsection === undefined ? "" : ` ${quoted(subsection)}`}]\n${name} = ${quoted(value)}\n`;
  });
  return lines.join("");
}

export class Snapshot {
  readonly folder: string;
  /** The variables that point git to it. */
  readonly variables: Environment;

  /** `contain` is the words that run a program in the sandbox, where the project's `pre-push` hook belongs. */
  constructor(repository: Repository, checkout: Checkout, contain?: string[]) {
    this.folder = makeTemporaryFolder("sayso-git-");
    this.variables = {
      GIT_DIR: this.folder,
      GIT_CONFIG_GLOBAL: join(this.folder, "settings"),
      GIT_CONFIG_NOSYSTEM: "1",
    };
    const format = settingOf(repository, "extensions.objectformat");
    const { head, refs, shallow, cwd } = checkout;
    const copied = repository.settings.filter(([key]) => !NOT_COPIED.test(key));
    // Git takes a remote only from the repository's own file, and `safe.directory` only from the user's.
    const isOwn = ([key]: Setting): boolean => key.startsWith("remote.");
    const files = {
      config: configText([
        ["core.repositoryformatversion", "1"],
        ["core.bare", "true"],
        // It does not know what the checkout's stashes and index still need.
        ["gc.auto", "0"],
        ["maintenance.auto", "false"],
        ["fetch.writeCommitGraph", "false"],
        ...copied.filter(isOwn),
        ...(format ? [["extensions.objectformat", format] satisfies Setting] : []),
      ]),
      settings: configText(copied.filter((setting) => !isOwn(setting))),
      HEAD: head.startsWith("refs/") ? `ref: ${head}\n` : `${head}\n`,
      "objects/info/alternates": `${join(repository.gitDir, "objects")}\n`,
      ...(contain && {
        "hooks/pre-push": `#!/bin/sh
unset ${Object.keys(this.variables).join(" ")} GIT_OBJECT_DIRECTORY
cd / && exec ${shellLine([...contain, "sh", "-c", PRE_PUSH, "sh", cwd])} "$@"\n`,
      }),
      ...Object.fromEntries([...repository.remoteHeads].map(([ref, target]) => [ref, `ref: ${target}\n`])),
      ...(shallow && { shallow }),
    };
    mkdirSync(join(this.folder, "refs"));
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(join(this.folder, name, ".."), { recursive: true });
      writeFileSync(join(this.folder, name), text, { mode: 0o700 });
    }
    this.setRefs([...refs]);
  }

  setRefs(refs: [ref: string, commit: string][]): void {
    writeFileSync(join(this.folder, "packed-refs"), refs.map(([ref, commit]) => `${commit} ${ref}\n`).join(""));
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Empty if it is not there. */
  read(name: "FETCH_HEAD" | "shallow"): string {
    const file = join(this.folder, name);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }
}
