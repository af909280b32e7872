import { normalise } from "../paths/spelling.ts";
import type { Workspace } from "../paths/workspace.ts";
import { pathsFrom } from "../shell/folders.ts";
import type { Folders } from "../shell/model.ts";
import type { Repository } from "./usage.ts";

/** What the commands of one line have done to the repository so far. Any of them may have failed or been skipped. */
export class LineHistory {
  readonly #workspace: Workspace;
  readonly #branches = new Set<string | null>();
  readonly #tags = new Set<string>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The client's facts are about the checkout that holds `cwd`. Its other worktrees share all but the branch. */
  repositoryAt(folders: Folders, repeats: boolean): Repository {
    const workspace = this.#workspace;
    const rootOf = (folder?: string | null) => (folder ? workspace.rootOf(workspace.real(normalise(folder))) : null);
    const start = rootOf(workspace.context.cwd);
    const roots = folders.map(rootOf);
    const isUnmoved = folders.every((folder) => folder === workspace.context.cwd);
    const isSameCheckout = isUnmoved || roots.every((root) => root?.anchor === "$project" && root.top === start?.top);
    const isSameRepository = isUnmoved || [start, ...roots].every((root) => root?.anchor === "$project");
    const [branches, tags] = [this.#branches, this.#tags];
    return {
      get branches() {
        // In a loop, a later command may have switched already.
        return [...new Set([(isSameCheckout && !repeats && workspace.branches.branch) || null, ...branches])];
      },
      get defaultBranch() {
        return isSameRepository ? workspace.branches.defaultBranch : undefined;
      },
      get redirectsPush() {
        return workspace.branches.redirectsPush === true;
      },
      isTag: (name) => tags.has(name) || workspace.isTag(name),
      holdsWork: (word) => {
        return pathsFrom(folders, word, workspace).some(
          (path) => path !== null && workspace.isIgnored(normalise(path)) === false,
        );
      },
      isTop: (word) =>
        pathsFrom(folders, word, workspace).some((path) => path && rootOf(path)?.top === normalise(path)),
      noteBranch: (name) => void branches.add(branches.size < 16 ? name : null),
      noteTag: (name) => void tags.add(name),
    };
  }
}
