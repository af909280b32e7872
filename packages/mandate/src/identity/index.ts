// Language 2: which calls are the same question to a person. It is frozen with the language, since replay uses it.
import { boundPart, type Call, type CallContext, canonicalJson, type Json, sha256Hex } from "@sayso/protocol";
import { toolOf } from "../tools/index.ts";

/** Arguments of a client's own tools that only say how long to wait for it. */
const PATIENCE = ["timeout", "timeout_ms", "initial_wait", "yield_time_ms"];
/** Arguments that say where a shell tool runs. */
const FOLDERS = ["workdir", "dir_path", "working_directory"];
/** A shell reads such a path as one word, however it is quoted. */
const PLAIN_FOLDER = /^(?:\/[\w.@+-]+)+$/;
const ABSOLUTE_PATH = /(?<![^\s"'=(<>])((?:\/[\w.@+-]+)+)(?![^\s"'/;&|)<>])/;
/** Such a path may lead to the checkout's neighbours, which differ from place to place. */
const CLIMBS = /(?<![\w.])\.\.(?![\w.])/;
/** A path in such a line may be another machine's, or a container's. */
const ACTS_ELSEWHERE = /(?<![\w.-])(?:ssh|mosh|sftp|docker|podman|nerdctl|kubectl|oc|ansible|gcloud|aws|az)(?![\w./-])/;
const LONGEST_LOCATED = 65_536;

/** Text in pieces. A path below the checkout or the home folder is `[the folder's name, the rest]`. */
type Located = (string | string[])[];

/** Without `repository` nothing says that another folder holds the same project, so its place counts. */
function locator({ project, home, repository, links = {} }: CallContext): (text: string) => Located {
  const folders = Object.entries({ project: repository === undefined ? undefined : project, home });
  // A folder that is reached through a link has two spellings.
  const plain = folders
    .flatMap(([name, folder = ""]): [string, string][] => [
      [name, folder],
      [name, links[folder] ?? ""],
    ])
    .filter(([, folder]) => PLAIN_FOLDER.test(folder));
  const locate = (path: string): string | string[] => {
    const found = plain.find(([, folder]) => `${path}/`.startsWith(`${folder}/`));
    return found ? [found[0], path.slice(found[1].length)] : path;
  };
  return (text) =>
    text.length > LONGEST_LOCATED
      ? [text]
      : text.split(ABSOLUTE_PATH).map((piece, at) => (at % 2 ? locate(piece) : piece));
}

/**
 * A hash of the call without what has no effect: timeouts, where the checkout and the home folder lie, the scratch
 * folders, and what is merely shown of a binding. `undefined` for a call that only its own hash identifies.
 */
export function identityOf(call: Call): string | undefined {
  const tool = toolOf(call);
  if (!tool) return undefined;
  const { cwd, project, home: _home, scratch: _scratch, links, globs, git, bindings, ...rest } = call.context ?? {};
  const { worktrees: _worktrees, ignored, ...branches } = git ?? {};
  const namesPaths = [tool.command, ...(tool.paths ?? []), ...FOLDERS];
  const texts = namesPaths.flatMap((name) => call.arguments[name ?? ""]).filter((text) => typeof text === "string");
  const climbs = texts.some((text) => CLIMBS.test(text));
  const located = locator(climbs ? {} : (call.context ?? {}));
  const withPaths = (value: Json | undefined): unknown =>
    Array.isArray(value) ? value.map(withPaths) : typeof value === "string" ? { located: located(value) } : { value };
  const byPath = (facts: Record<string, Json> = {}): string[] =>
    Object.entries(facts)
      .map(([path, fact]) => [path, fact].map((side) => canonicalJson(withPaths(side))))
      .filter(([path, fact]) => path !== fact)
      .map(String)
      .sort();
  // A bound push names its refs and commits, whichever branch is checked out.
  const namesRefs = bindings?.some(({ kind }) => kind === "push");

  const isLocal = (name: string, value: Json): boolean =>
    namesPaths.includes(name) && !(name === tool.command && typeof value === "string" && ACTS_ELSEWHERE.test(value));
  const args = Object.entries(call.arguments)
    .filter(([name]) => !PATIENCE.includes(name))
    .map(([name, value]) => [name, isLocal(name, value) ? withPaths(value) : value]);
  const context = {
    ...rest,
    ...{ cwd: withPaths(cwd), project: withPaths(project), links: byPath(links), globs: byPath(globs) },
    git: { ...(!namesRefs && branches), ignored: byPath(ignored) },
    bindings: bindings?.map(boundPart),
  };
  return sha256Hex(canonicalJson({ tool: call.tool, arguments: Object.fromEntries(args), context }));
}

/** Whether an approval of one call covers the other. */
export function isSameCall(one: Call, other: Call): boolean {
  const identity = identityOf(one);
  return identity !== undefined && identity === identityOf(other);
}
