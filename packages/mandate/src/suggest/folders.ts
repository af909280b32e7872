import type { CallContext } from "@sayso/protocol";
import { below, isAbsolute, normalise, splitPath } from "../paths/spelling.ts";

/** The path's own folder, unless that is too much to hand over: a top folder, a home, or a hidden folder. */
export function folderFor(path: string, isFolder: boolean, { home, project }: CallContext = {}): string | undefined {
  const folder = normalise(isFolder ? path : `${path}/..`);
  if (!isAbsolute(folder) || folder.includes("*")) return undefined;
  if (home !== undefined && below(folder, normalise(home)) !== undefined) return undefined;
  const { segments } = splitPath(folder);
  const root = project === undefined ? undefined : normalise(project);
  const inProject = root && splitPath(root).segments.length > 0 ? below(root, folder) : undefined;
  const isHomes = /^(home|users)$/i.test(segments[0] ?? "");
  if (segments.length < (isHomes ? 3 : inProject === undefined ? 2 : 1)) return undefined;
  return (inProject?.split("/") ?? segments).some((segment) => segment.startsWith(".")) ? undefined : folder;
}

/** Leaves out each folder that lies in another. */
export function outermost(folders: string[]): string[] {
  const distinct = [...new Set(folders)];
  return distinct.filter((folder) => !distinct.some((other) => other !== folder && below(other, folder) !== undefined));
}
