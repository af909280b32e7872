import { below, normalise } from "../paths/spelling.ts";
import type { Workspace } from "../paths/workspace.ts";
import { pathsFrom } from "../shell/folders.ts";
import type { Folders } from "../shell/model.ts";
import type { Reading, Value } from "./usage.ts";

/** For when the client has not said what git ignores. */
const BUILD_OUTPUT =
  /(^|\/)(node_modules|__pycache__|\.(next|nuxt|turbo|cache|venv|tox|gradle|svelte-kit|(pytest|mypy|ruff)_cache)|[^/]*\.egg-info)(\/|$)|^([^/]+\/){0,2}(?<!(^|\/)src\/.*)(dist|build|out|target|coverage|htmlcov|tmp|venv|test-results|playwright-report)(\/|$)|\.(pyc|o|log|tsbuildinfo)$/;

/** Deleting one named file is an edit. Deleting a folder or a glob's matches discards what git does not ignore there. */
export function weighDeletions(reading: Reading, folders: Folders, workspace: Workspace): void {
  const isScratch = ({ word }: Value): boolean => isInScratch(pathsFrom(folders, word, workspace), workspace);
  const target = reading.values.find(({ role }) => role === "write");
  // Nobody will look for a folder that was moved to scratch.
  const movesAway = reading.name === "mv" && target !== undefined && isScratch(target);
  for (const { role, word, tree } of reading.values) {
    if (role !== "delete" && !(role === "move" && movesAway && !/\w\.\w+$/.test(word.text.slice(-32)))) continue;
    const isGlob = word.shape === "glob";
    if (!word.known && !isGlob) reading.unsure = true;
    else if (tree || isGlob || word.unordered) {
      for (const path of pathsFrom(folders, { ...word, known: true }, workspace)) {
        const isLoss = path === null ? undefined : holdsWork(normalise(path), isGlob, workspace);
        if (isLoss !== false) reading[isLoss ? "deeds" : "maybe"].add("discard");
      }
    }
  }
}

function holdsWork(path: string, isGlob: boolean, workspace: Workspace): boolean | undefined {
  const real = workspace.real(path);
  const root = workspace.rootOf(real);
  if (root?.anchor === "$scratch") return real === root.top && undefined;
  if (!root) return undefined;
  const inside = below(root.top, real) ?? "";
  const ignored = isGlob ? undefined : workspace.isIgnored(path);
  if (ignored !== undefined) return !ignored;
  return inside.length < 1024 && BUILD_OUTPUT.test(inside) ? false : undefined;
}

/** A repository that was made in a scratch folder holds no work to lose. */
export function isInScratch(folders: Folders, workspace: Workspace): boolean {
  return folders.every(
    (folder) => folder !== null && workspace.rootOf(workspace.real(normalise(folder)))?.anchor === "$scratch",
  );
}
