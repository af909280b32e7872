// The agent's file tools run outside the sandbox, so what it hides and guards is held against them here.
import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Permission } from "@sayso/client";
import { patchedFiles, type Tool } from "@sayso/mandate/tools";
import { SaysoError } from "@sayso/protocol";
import { isWithin } from "./folders.ts";
import type { Plan } from "./sandbox/plan.ts";
import { OUTSIDE_PROGRAM } from "./stand-ins.ts";

/** Linux follows no more. */
const MOST_LINKS = 40;

/** Where a path leads, even if the file, or a link's target, does not exist yet. */
function destinationOf(path: string, linksLeft = MOST_LINKS): string {
  try {
    return realpathSync.native(path);
  } catch {
    const folder = destinationOf(dirname(path), linksLeft);
    const target = linksLeft > 0 ? linkTarget(path) : undefined;
    return target ? destinationOf(from(folder, target), linksLeft - 1) : join(folder, basename(path));
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** Unlike `resolve`, it keeps `..`, which after a link means the folder above its target. */
const from = (folder: string, path: string): string => (isAbsolute(path) ? path : `${folder}/${path}`);

function pathsOf(tool: Tool, { arguments: values, context: { cwd = "/", home = "/" } = {} }: Permission): string[] {
  const texts = (field: string | undefined): string[] =>
    [field === undefined ? [] : values[field]].flat().filter((value) => typeof value === "string");
  const patched = texts(tool.patch).flatMap((patch) => patchedFiles(patch)?.map(({ path }) => path) ?? []);
  return [...(tool.paths ?? []).flatMap(texts), ...patched]
    .flatMap((path) => [path, path.trim().replace(/^~(?=\/|$)/, () => home)])
    .flatMap((path) => [from(cwd, path), resolve(cwd, path)])
    .map((path) => destinationOf(path));
}

/** Throws if a call that no person saw would read what the sandbox hides, or change what it keeps read-only. */
export function requireWithinWalls(tool: Tool, permission: Permission, plan: Plan): void {
  if (permission.by === "approval") return;
  const paths = pathsOf(tool, permission);
  const under = (folders: string[]) => (path: string) => folders.some((one) => isWithin(destinationOf(one), path));
  const isSample = (path: string): boolean => plan.shown.some((one) => isWithin(one, path) && under(plan.hidden)(one));
  const hidden = paths.find((path) => under([...plan.hidden, ...plan.sealed])(path) && !isSample(path));
  if (hidden) throw new SaysoError("not_authorised", `The sandbox hides ${hidden}.`);
  const guarded = tool.action === "write" && paths.find(under(plan.guards.map(({ path }) => path)));
  if (!guarded) return;
  const cure = `To ask the owner, change it with \`${OUTSIDE_PROGRAM} COMMAND…\`.`;
  throw new SaysoError("not_authorised", `Programs outside the sandbox load ${guarded}, so it is read-only. ${cure}`);
}
