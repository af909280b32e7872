// From a mandate's `sandbox` to paths and hosts on this machine.
import { delimiter, dirname, join, resolve } from "node:path";
import { isLoopback, settingsFile, stateFolder } from "@sayso/client";
import { DEFAULT_WRITE, type Sandbox } from "@sayso/mandate";
import { REGISTRIES } from "@sayso/mandate/match";
import { SaysoError } from "@sayso/protocol";
import type { Machine } from "../../clients/machine.ts";
import { isWithin, type RunFolders, realOrSame } from "../folders.ts";
import { installFolder } from "../programs.ts";
import type { Repository } from "../repository.ts";
import { checkoutGuards, type Guard, gitGuards } from "./guards.ts";
import { findHidden } from "./hidden.ts";

/** Where a run takes place. */
export interface Site {
  /** Its `cwd` is the project, and its `env` has no agent key. */
  machine: Machine;
  folders: RunFolders;
  repository: Repository | undefined;
  /** The addresses behind `$registries`. */
  registries: URL[];
  /** The agent's own program and settings. */
  agentFiles: Guard[];
}

export interface Plan {
  writable: string[];
  guards: Guard[];
  hidden: string[];
  /** Readable, although they lie in a hidden folder or in the machine's `/tmp`. */
  shown: string[];
  /** Hidden whatever the mandate says. */
  sealed: string[];
  hosts: string[];
  ports: number[];
}

function anchored(entries: string[], { machine, folders, repository }: Site): string[] {
  const anchors: Record<string, string[]> = {
    $project: [machine.cwd, ...(repository?.worktrees ?? [])],
    $scratch: [folders.scratch],
    "~": [machine.home],
  };
  return entries.flatMap((entry) => {
    const [anchor = ""] = entry.split("/");
    return Object.hasOwn(anchors, anchor)
      ? (anchors[anchor] ?? []).map((top) => top + entry.slice(anchor.length))
      : entry;
  });
}

function outermost(folders: string[]): string[] {
  return [...new Set(folders)].filter((one) => !folders.some((other) => other !== one && isWithin(other, one)));
}

function writableFolders({ write = DEFAULT_WRITE }: Sandbox, site: Site): string[] {
  const gitDir = write.includes("$project") && site.repository ? [site.repository.gitDir] : [];
  const named = [...anchored(write, site), ...gitDir]
    .map((folder) => resolve(folder))
    // Inside, `/tmp` is the scratch folder.
    .map((folder) => (realOrSame(folder) === "/tmp" ? site.folders.scratch : folder));
  // A folder inside another is left out before links are followed, since a command could have put one in its place.
  const all = outermost(named).map(realOrSame);
  const tooWide = all.find((folder) => isWithin(folder, realOrSame(site.machine.home)));
  if (tooWide) {
    const message = `The sandbox could write ${tooWide}, and so your shell's start-up files. Start the run in a project's folder.`;
    throw new SaysoError("sandbox_unavailable", message);
  }
  return outermost(all);
}

/** Throws if the sandbox would contain nothing. */
export function planSandbox(sandbox: Sandbox, site: Site): Plan {
  const { machine, folders, repository } = site;
  const { hide = [], show = [], hosts = [], ports = [] } = sandbox;
  const writable = writableFolders(sandbox, site);
  const isWritable = (path: string): boolean => writable.some((folder) => isWithin(folder, realOrSame(path)));

  const ownFiles = [installFolder(), process.execPath];
  const guards = [
    ...checkoutGuards(machine.cwd, true),
    ...(repository?.worktrees ?? [])
      .filter((top) => !isWithin(machine.cwd, top))
      .flatMap((top) => checkoutGuards(top, false)),
    ...(repository ? gitGuards(repository) : []),
    ...site.agentFiles,
    ...ownFiles.map((path) => ({ path })),
  ].filter(({ path }) => isWritable(path));

  const { hidden, shown } = findHidden({
    hide: anchored(hide, site),
    show: anchored(show, site),
    writable: [...new Set([machine.cwd, ...writable])].filter((folder) => folder !== folders.scratch),
    home: machine.home,
  });
  const searchPath = (machine.env.PATH ?? "").split(delimiter).filter((folder) => folder.startsWith("/tmp/"));
  const needed = [machine.home, machine.cwd, repository?.top ?? [], folders.shared, ownFiles, searchPath].flat();
  const registries = hosts.includes(REGISTRIES) ? site.registries : [];
  const isLocal = ({ hostname }: URL): boolean => isLoopback(hostname);
  const sealed = [dirname(settingsFile(machine.env)), join(machine.home, ".config/sayso"), stateFolder(machine.env)];
  return {
    writable,
    guards,
    hidden,
    shown: [...shown, ...needed.filter((path) => path.startsWith("/tmp/") && !isWritable(path))],
    sealed: [...new Set(sealed)],
    hosts: [
      ...hosts.filter((host) => host !== REGISTRIES),
      ...registries.filter((url) => !isLocal(url)).map(({ hostname }) => hostname),
    ],
    ports: [...new Set([...ports, ...registries.filter(isLocal).map(({ port }) => Number(port || 80))])],
  };
}
