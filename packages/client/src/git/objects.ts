import { copyFile, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type GitOptions, gitLine, runGit, type Workplace } from "./run-git.ts";

export type ObjectReader = (args: string[], options?: GitOptions) => Promise<string | undefined>;

/**
 * Reads a repository's objects through an empty repository of our own. The real one has settings, attributes and
 * grafts, with which an agent could run a program or make a diff look smaller than it is.
 */
export async function withObjects<Result>(
  place: Workplace,
  use: (git: ObjectReader) => Promise<Result>,
): Promise<Result> {
  const facts = await gitLine(
    place,
    "rev-parse",
    "--show-object-format",
    "--git-path",
    "objects",
    "--git-path",
    "shallow",
  );
  const [format = "sha1", objects = "", shallow = ""] = facts?.split("\n") ?? [];
  const folder = await mkdtemp(join(tmpdir(), "sayso-objects-"));
  try {
    const extension = format === "sha1" ? "" : `repositoryformatversion = 1\n[extensions]\nobjectformat = ${format}\n`;
    await Promise.all([
      mkdir(join(folder, "refs")),
      writeFile(join(folder, "HEAD"), "ref: refs/heads/none\n"),
      writeFile(join(folder, "config"), `[core]\nbare = true\n${extension}`),
      copyFile(resolve(place.cwd, shallow), join(folder, "shallow")).catch(() => {}),
    ]);
    const variables = {
      GIT_DIR: folder,
      GIT_OBJECT_DIRECTORY: resolve(place.cwd, objects),
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
    };
    const own = { cwd: folder, project: place.project ?? place.cwd, env: {} };
    return await use((args, options) => runGit(own, args, { ...options, variables }));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
