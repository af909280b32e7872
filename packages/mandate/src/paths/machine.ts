import type { CallContext } from "@sayso/protocol";
import { memo } from "../evaluate/memo.ts";
import { fold } from "../match/wildcard.ts";
import { isAbsolute, join, LONGEST_PATH, normalise, parentOf, splitPath } from "./spelling.ts";

/** A client resolves no more paths than this for one call, so any further one is unknown. */
const MOST_LOOKUPS = 20_000;
const MOST_CLIMBS = 32;

/** What a call's context says about the agent's machine. It notes each question, so that a client can answer it. */
export class Machine {
  readonly context: CallContext;
  readonly askedPaths = new Map<string, string>();
  readonly askedGlobs = new Set<string>();
  readonly #folders = new Map<string, string[] | null>();
  readonly #folded = new Map<string, string>();
  readonly #links = new Map<string, string>();
  readonly #linkLengths = new Set<number>();

  constructor(context: CallContext = {}) {
    this.context = context;
    for (const [link, target] of Object.entries(context.links ?? {})) {
      const path = normalise(link);
      this.#links.set(path, normalise(target));
      this.#linkLengths.add(path.length);
    }
  }

  get hasLinks(): boolean {
    return this.#links.size > 0;
  }

  get overloaded(): boolean {
    return this.askedPaths.size > MOST_LOOKUPS;
  }

  /** The real target of a normalised path: its own link's, or else its nearest linked parent's. */
  real(path: string): string {
    if (!isAbsolute(path)) return path;
    return memo(this.askedPaths, path, () => {
      for (let end = path.length; end > 0 && this.#links.size > 0; end = path.lastIndexOf("/", end - 1)) {
        const target = this.#linkLengths.has(end) ? this.#links.get(path.slice(0, end)) : undefined;
        if (target !== undefined) return normalise(target + path.slice(end));
      }
      return path;
    });
  }

  /** The system takes `link/..` to the parent of the link's target, which may not be where the text leads. */
  leavesThroughLink(path: string): boolean {
    if (!path.includes("..") || !isAbsolute(path)) return false;
    const { root, segments } = splitPath(path);
    const climbs = segments.filter((segment) => segment === "..").length;
    if (climbs === 0) return false;
    if (climbs > MOST_CLIMBS || path.length > LONGEST_PATH || this.overloaded) return true;
    let here = root;
    for (const segment of segments) {
      const next = segment === ".." ? parentOf(here) : here + (here === root ? "" : "/") + segment;
      if (segment === ".." && parentOf(this.real(here)) !== this.real(next)) return true;
      here = next;
    }
    return false;
  }

  /** A leading `~` replaced by the home folder; undefined where the context has none, or for `~name`. */
  expandHome(path: string): string | undefined {
    if (!path.startsWith("~")) return path;
    const { home } = this.context;
    return home && isAbsolute(home) && /^~([\\/]|$)/.test(path) ? `${home}/${path.slice(1)}` : undefined;
  }

  /** The segments of a path that a glob which starts anywhere is matched against. */
  ownSegments(_path: string, segments: string[]): string[] {
    return segments;
  }

  /** A rule's folder as written and, if it differs, as it really is. Null where the context does not say. */
  folder(written: string, _near?: string): string[] | null {
    return memo(this.#folders, written, () => {
      const { project = "" } = this.context;
      const inProject = written.startsWith("$project");
      if (inProject && !isAbsolute(project)) return null;
      const expanded = inProject ? join(project, `.${written.slice("$project".length)}`) : this.expandHome(written);
      return expanded === undefined ? null : this.spellingsOf(expanded);
    });
  }

  /** A rule's folder as it is compared with each of a call's paths. */
  folded(folder: string): string {
    return memo(this.#folded, folder, () => fold(folder));
  }

  /** A path as written and, if it differs, as it really is. */
  spellingsOf(written: string): string[] {
    const path = normalise(written);
    const real = this.real(path);
    return real === path ? [path] : [path, real];
  }

  /** The paths that an absolute shell glob matches, if the client has said. */
  matches(glob: string): string[] | undefined {
    this.askedGlobs.add(glob);
    const { globs = {} } = this.context;
    return Object.hasOwn(globs, glob) ? globs[glob] : undefined;
  }
}
