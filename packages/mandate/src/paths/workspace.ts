import type { CallContext } from "@sayso/protocol";
import { memo } from "../evaluate/memo.ts";
import { CLIENT_SCRATCH, CLIENT_WORKTREE, DEFAULT_CLIENT } from "../tools/clients.ts";
import { Machine } from "./machine.ts";
import { below, isAbsolute, normalise } from "./spelling.ts";

const TEMPORARY = /^(\/private)?\/(tmp|var\/folders\/[^/]+\/[^/]+\/T)(?=\/|$)/;
/** A context with more is not a real machine's. */
const MOST_FOLDERS = 256;

/** The checkout or scratch folder that a path is in. */
export interface Root {
  anchor: "$project" | "$scratch";
  top: string;
}

interface KnownFolders {
  checkouts: string[];
  homes: string[];
  scratch: string[];
}

const own = <Value>(map: Record<string, Value> | undefined, key: string): Value | undefined => {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
};

/** The machine as language 2 sees it: with the project's worktrees, scratch folders and git's facts. */
export class Workspace extends Machine {
  readonly askedIgnored = new Set<string>();
  readonly askedTags = new Set<string>();
  askedBranches = false;
  readonly #roots = new Map<string, Root | null>();
  readonly #anchored = new Map<Root | null, Map<string, string[] | null>>();
  #known: KnownFolders | undefined;
  readonly #rootsByTop = new Map<string, Root>();
  readonly #isContained: boolean;

  constructor(context: CallContext = {}, isContained = false) {
    super(context);
    this.#isContained = isContained;
  }

  /** Longest first, so that the first to hold a path is the innermost. */
  #tops(paths: (string | undefined)[]): string[] {
    const absolute = paths.slice(0, MOST_FOLDERS).filter((path) => path !== undefined && isAbsolute(path));
    return absolute.flatMap((path) => this.spellingsOf(path as string)).sort((a, b) => b.length - a.length);
  }

  /** A worktree that a client made lies in the checkout that it was made from. */
  #checkoutAbove(): string | undefined {
    const project = normalise(this.context.project ?? "");
    const at = project.lastIndexOf("/.");
    const rest = project.slice(at + 1);
    const top = at > 0 && CLIENT_WORKTREE.exec(rest)?.[0] === rest ? project.slice(0, at) : undefined;
    return top === normalise(this.context.home ?? "") ? undefined : top;
  }

  /** Worked out on first use, since that asks the client about their links. */
  get known(): KnownFolders {
    const { project, git, home, scratch = [] } = this.context;
    this.#known ??= {
      checkouts: this.#tops([project, this.#checkoutAbove(), ...(git?.worktrees ?? [])]),
      homes: this.#tops([home]),
      scratch: this.#tops(scratch),
    };
    return this.#known;
  }

  /** Paths in the same folder get the same object. */
  rootOf(path: string): Root | null {
    return memo(this.#roots, path, () => {
      const [checkout, scratch] = [this.#checkoutOf(path), this.#scratchOf(path)];
      const isScratch = scratch !== undefined && scratch.length > (checkout?.length ?? 0);
      const top = isScratch ? scratch : checkout;
      return top === undefined
        ? null
        : memo(this.#rootsByTop, top, (): Root => ({ anchor: isScratch ? "$scratch" : "$project", top }));
    });
  }

  #checkoutOf(path: string): string | undefined {
    const top = this.known.checkouts.find((checkout) => below(checkout, path) !== undefined);
    const nested = top !== undefined && CLIENT_WORKTREE.exec(below(top, path) ?? "")?.[0];
    return nested ? normalise(`${top}/${nested}`) : top;
  }

  #scratchOf(path: string): string | undefined {
    const given = this.known.scratch.find((folder) => below(folder, path) !== undefined);
    if (given !== undefined) return given;
    const clients = own(CLIENT_SCRATCH, this.context.client ?? DEFAULT_CLIENT);
    for (const home of this.known.homes) {
      const folder = clients?.exec(below(home, path) ?? "")?.[0];
      if (folder) return normalise(`${home}/${folder}`);
    }
    // Inside the sandbox, `/tmp` is the run's own.
    const temporary = !this.context.scratch || this.#isContained ? TEMPORARY.exec(path)?.[0] : undefined;
    if (temporary === undefined) return undefined;
    // What lies around a project or a home that is itself in a temporary folder is not scratch.
    const entry = normalise(`${temporary}/${path.slice(temporary.length).split("/", 2)[1] ?? ""}`);
    const surrounds = [...this.known.checkouts, ...this.known.homes].some(
      (folder) => below(entry, folder) !== undefined,
    );
    return surrounds ? undefined : temporary;
  }

  /** A glob never matches a folder above the checkout or scratch folder that a path is in. */
  override ownSegments(path: string, segments: string[]): string[] {
    const top = this.rootOf(path)?.top;
    return top === undefined || top === "/" ? segments : segments.slice(top.split("/").length);
  }

  /** `$project` and `$scratch` stand for the one that `near` is in, or else for all that are known. */
  override folder(written: string, near?: string): string[] | null {
    if (!written.startsWith("$")) return super.folder(written);
    const root = near === undefined ? null : this.rootOf(near);
    return memo(
      memo(this.#anchored, root, () => new Map()),
      written,
      () => this.#foldersFrom(root, written),
    );
  }

  #foldersFrom(root: Root | null, written: string): string[] | null {
    const anchor = written.startsWith("$project") ? "$project" : "$scratch";
    if (anchor === "$project" && !isAbsolute(this.context.project ?? "")) return null;
    const tops = root?.anchor === anchor ? [root.top] : this.known[anchor === "$project" ? "checkouts" : "scratch"];
    return tops.flatMap((top) => this.spellingsOf(`${top}/${written.slice(anchor.length).replaceAll("\\", "/")}`));
  }

  /** Whether git ignores all that is at a path, if the client has said. */
  isIgnored(path: string): boolean | undefined {
    this.askedIgnored.add(path);
    return own(this.context.git?.ignored, path);
  }

  isTag(name: string): boolean | undefined {
    this.askedTags.add(name);
    return own(this.context.git?.tags, name);
  }

  get branches(): NonNullable<CallContext["git"]> {
    this.askedBranches = true;
    return this.context.git ?? {};
  }
}
