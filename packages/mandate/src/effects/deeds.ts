interface DeedFacts {
  /** Follows "the command": "reads files or only prints". */
  says: string;
  /** It needs the user's sign-in or the machine's own services, so it cannot work in the sandbox. */
  outside?: true;
  /** It cannot be taken back or hands over too much, so no template or learned rule allows it. */
  grave?: true;
}

const TABLE = {
  read: { says: "reads files or only prints" },
  write: { says: "makes, changes or deletes the files that it names" },
  build: { says: "builds, checks or tests the project" },
  install: { says: "installs the dependencies that the project lists" },
  "add-package": { says: "installs a package that the project does not list" },
  commit: { says: "stages, commits or branches in the local repository" },
  run: { says: "runs a script, inline code or a program that Sayso does not know" },
  connect: { says: "reaches a host that it names" },
  discard: { says: "throws work away" },
  "skip-checks": { says: "skips the project's git hooks" },
  configure: { says: "changes the settings of git, another tool or the machine" },
  reveal: { says: "prints or copies secrets" },
  wipe: { says: "wipes a database or an environment" },
  signal: { says: "stops other programs" },
  pull: { says: "fetches from one of the repository's remotes", outside: true },
  push: { says: "pushes a branch other than the default", outside: true },
  "read-forge": { says: "reads from GitHub or GitLab", outside: true },
  "pull-request": { says: "opens, edits or comments on a pull request", outside: true },
  "change-forge": { says: "changes something else on GitHub or GitLab", outside: true },
  container: { says: "uses Docker or another container engine", outside: true },
  cloud: { says: "uses a cloud account, a cluster or a hosted service", outside: true },
  "push-default": { says: "pushes to the default branch", outside: true, grave: true },
  "force-push": { says: "overwrites or deletes a remote branch", outside: true, grave: true },
  "push-tag": { says: "pushes a tag", outside: true, grave: true },
  merge: { says: "merges or approves a pull request", outside: true, grave: true },
  publish: { says: "publishes, releases or deploys", outside: true, grave: true },
  "change-secret": { says: "changes a secret or a sign-in", outside: true, grave: true },
  "start-workflow": { says: "starts a workflow", outside: true, grave: true },
  ssh: { says: "signs in to another machine", outside: true, grave: true },
  sudo: { says: "runs as another user", outside: true, grave: true },
} satisfies Record<string, DeedFacts>;

/** One thing that a shell command does. A command may do several. */
export type Deed = keyof typeof TABLE;

export const DEEDS: Readonly<Record<Deed, DeedFacts>> = TABLE;
export const DEED_NAMES = Object.keys(TABLE) as Deed[];
export const isOutsideDeed = (deed: Deed): boolean => DEEDS[deed].outside === true;
export const OUTSIDE_DEEDS = DEED_NAMES.filter(isOutsideDeed);
export const GRAVE_DEEDS = DEED_NAMES.filter((deed) => DEEDS[deed].grave);
