import type { CallContext } from "@sayso/protocol";
import { memo } from "../evaluate/memo.ts";
import { CLIENT_SCRATCH, CLIENT_WORKTREE, DEFAULT_CLIENT } from "../tools/clients.ts";
import { Machine } from "./machine.ts";
import { below, isAbsolute, normalise } from "./spelling.ts";

const TEMPORARY = /^(\/private)?\/(tmp|var\/folders\/[^/]+\/[^/]+\/T)(?=\/|$)/;
const ANCHOR = /^\$(project|scratch)/;
/** A context with more is not a real machine's. */
const MOST_FOLDERS = 256;

/** The checkout or scratch folder that a path is in. */
export interface Root {
  anchor: "$project" | "$scratch";
  top: string;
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
  readonly #anchored = new Map<string, string[]>();
  readonly #isContained: boolean;

  constructor(context: CallContext = {}, isContained = false) {
    super(context);
    this.#isContained = isContained;
  }

  /** Longest first, so that the first to hold a path is the innermost. */
  #tops(key: string, paths: (string | undefined)[]): string[] {
    return memo(this.#anchored, key, () => {
      const absolute = paths.slice(0, MOST_FOLDERS).filter((path) => path !== undefined && isAbsolute(path));
      return absolute.flatMap((path) => this.spellingsOf(path as string)).sort((a, b) => b.length - a.length);
    });
  }

  get #checkouts(): string[] {
    return this.#tops("checkouts", [
      this.context.project,
      ...(this.context.git?.worktrees?.slice(0, MOST_FOLDERS) ?? []),
    ]);
  }

  get #homes(): string[] {
    return this.#tops("homes", [this.context.home]);
  }

  get #givenScratch(): string[] {
    return this.#tops("scratch", this.context.scratch ?? []);
  }

  rootOf(path: string): Root | null {
    return memo(this.#roots, path, () => {
      const [checkout, scratch] = [this.#checkoutOf(path), this.#scratchOf(path)];
      if (scratch !== undefined && scratch.length > (checkout?.length ?? 0))
        return { anchor: "$scratch", top: scratch };
      return checkout === undefined ? null : { anchor: "$project", top: checkout };
    });
  }

  #checkoutOf(path: string): string | undefined {
    const top = this.#checkouts.find((checkout) => below(checkout, path) !== undefined);
    const nested = top !== undefined && CLIENT_WORKTREE.exec(below(top, path) ?? "")?.[0];
    return nested ? normalise(`${top}/${nested}`) : top;
  }

  #scratchOf(path: string): string | undefined {
    const given = this.#givenScratch.find((folder) => below(folder, path) !== undefined);
    if (given !== undefined) return given;
    const clients = own(CLIENT_SCRATCH, this.context.client ?? DEFAULT_CLIENT);
    for (const home of this.#homes) {
      const folder = clients?.exec(below(home, path) ?? "")?.[0];
      if (folder) return normalise(`${home}/${folder}`);
    }
    // Inside the sandbox, `/tmp` is the run's own.
    const temporary = !this.context.scratch || this.#isContained ? TEMPORARY.exec(path)?.[0] : undefined;
    if (temporary === undefined) return undefined;
    // What lies around a project or a home that is itself in a temporary folder is not scratch.
    const entry = normalise(`${temporary}/${path.slice(temporary.length).split("/", 2)[1] ?? ""}`);
    const surrounds = [...this.#checkouts, ...this.#homes].some((folder) => below(entry, folder) !== undefined);
    return surrounds ? undefined : temporary;
  }

  /** A glob never matches a folder above the checkout or scratch folder that a path is in. */
  override ownSegments(path: string, segments: string[]): string[] {
    const top = this.rootOf(path)?.top;
    return top === undefined || top === "/" ? segments : segments.slice(top.split("/").length);
  }

  /** `$project` and `$scratch` stand for the one that `near` is in, or else for all that are known. */
  override folder(written: string, near?: string): string[] | null {
    const anchor = ANCHOR.exec(written)?.[0];
    if (!anchor) return super.folder(written);
    if (anchor === "$project" && !isAbsolute(this.context.project ?? "")) return null;
    const root = near === undefined ? null : this.rootOf(near);
    const tops = root?.anchor === anchor ? [root.top] : anchor === "$project" ? this.#checkouts : this.#givenScratch;
    const rest = written.slice(anchor.length).replaceAll("\\", "/");
    return memo(this.#anchored, `${root?.anchor === anchor ? root.top : ""}\0${written}`, () => {
      return tops.flatMap((top) => this.spellingsOf(`${top}/${rest}`));
    });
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

  /** The roots are looked up whether or not a rule names them. */
  askForRoots(): void {
    void [this.#checkouts, this.#homes, this.#givenScratch];
  }
}
