import { any, type Truth, UNKNOWN } from "../evaluate/truth.ts";
import { exampleOf, expandBraces, isWild, segmentsTest } from "../match/glob.ts";
import { fold } from "../match/wildcard.ts";
import type { Condition } from "../types.ts";
import type { Machine } from "./machine.ts";
import type { Place, Spelling } from "./places.ts";
import { below, isAnchored } from "./spelling.ts";

/** One folder of `within`, or one alternative of a glob. */
export interface Area {
  /** Where it starts, as written; null for a glob that matches at any depth. */
  folder: string | null;
  /** For a glob, the test of the segments after the folder. */
  rest?: (segments: string[]) => boolean;
  /** For an allow rule's glob that has no anchor, the test of a relative path's segments. */
  relative?: (segments: string[]) => boolean;
  /** For a glob of names at any depth, a name that it matches. */
  example?: string;
  /** For a deny or hold rule's glob at any depth, a text that every path which it matches has, in lower case. */
  needed?: string;
  /** How many times a test may go over a path. */
  cost: number;
}

export function areasOf({ within = [], glob = [] }: Condition, allowing: boolean): Area[] {
  const globs = glob.flatMap((pattern) => expandBraces(pattern) ?? []);
  return [...within.map((folder) => ({ folder, cost: 0 })), ...globs.map((pattern) => globArea(pattern, allowing))];
}

/** Where a condition's areas start. A glob that starts with `**` has no folder, and need not be taken apart. */
export function foldersOf(condition: Condition, allowing: boolean): string[] {
  const glob = condition.glob?.filter((pattern) => !pattern.startsWith("**"));
  return areasOf({ ...condition, glob }, allowing).flatMap(({ folder }) => folder ?? []);
}

const isName = (segment: string): boolean => segment !== "" && segment !== ".";

function globArea(glob: string, allowing: boolean): Area {
  // `src/**` is read the cautious way: an allow rule means the project's, the others mean any.
  const loose = !isAnchored(glob) && !glob.startsWith("**");
  const whole = loose ? `${allowing ? "$project" : "**"}/${glob}` : glob;
  const segments = whole
    .replace(/\/$/, "/**")
    .replace(/^\*\*(?=[^/])/, "**/*")
    .split("/");
  const firstWild = segments.findIndex(isWild);
  const fixed = segments.splice(0, firstWild === -1 ? segments.length : firstWild);
  const rest = segments.filter(isName);
  return {
    folder: fixed.length === 0 ? null : `${fixed.join("/")}/`,
    rest: segmentsTest(allowing ? rest : rest.map(fold)),
    relative: loose && allowing ? segmentsTest([...fixed.slice(1).filter(isName), ...rest]) : undefined,
    example: rest.length === 2 && rest[0] === "**" ? exampleOf(fold(rest[1] as string), "") : undefined,
    needed: fixed.length === 0 && !allowing ? longestLiteral(fold(rest.join("/"))) : undefined,
    cost: /[?[]/.test(glob) ? glob.length : rest.length,
  };
}

function longestLiteral(glob: string): string {
  return glob.split(/\[.*|[/*?]/s).reduce((longest, text) => (text.length > longest.length ? text : longest));
}

/** Leaves out only areas that a place cannot touch. Most paths have none of the texts that a long list of globs needs. */
export function areaSieve(areas: Area[]): (place: Place) => Area[] {
  const others = areas.filter(({ needed }) => !needed);
  if (areas.length - others.length < 8) return () => areas;
  const texts = areas.flatMap(({ needed }) => needed?.replace(/[^\w]/g, "\\$&") || []);
  const anyNeeded = new RegExp([...new Set(texts)].join("|"));
  return ({ mention, written, real }) => {
    return mention.picks ||
      anyNeeded.test(written.folded.path) ||
      (real !== written && anyNeeded.test(real.folded.path))
      ? areas
      : others;
  };
}

/** `*.json` is not after `secrets.json` in particular, whereas `.e*` is after `.env`. */
function picksName({ folded }: Spelling, { example }: Area): boolean {
  const pattern = folded.segments.at(-1) ?? "";
  return (
    example !== undefined &&
    !/^\**(\.\w+)?$/.test(pattern) &&
    pattern.length < 256 &&
    segmentsTest([pattern])([example])
  );
}

function covers({ rest }: Area, folder: string, { path }: Spelling): boolean {
  const remainder = below(folder, path);
  return remainder !== undefined && (!rest || rest(remainder === "" ? [] : remainder.split("/")));
}

/** For an allow rule: the real target must be inside. */
export function surelyIn(area: Area, place: Place, machine: Machine): Truth {
  const target = place.mention.program ? place.written : place.real;
  if (!place.absolute && /^(\.\.(\/|$)|~)/.test(target.path)) return UNKNOWN;
  if (area.folder === null) return area.rest?.(machine.ownSegments(target.path, target.segments)) ?? false;
  if (area.relative && !place.absolute) return area.relative(target.segments);
  const folders = machine.folder(area.folder, target.path);
  if (!folders || !place.absolute) return UNKNOWN;
  return folders.some((folder) => covers(area, folder, target));
}

/** For a deny or hold rule: link or target, in any letter case, or a folder above whose whole tree is touched. */
export function touches(area: Area, { mention, absolute, written, real }: Place, machine: Machine): Truth {
  const spellings = real === written ? [written] : [written, real];
  if (area.folder === null) {
    const matches = spellings.some(({ path, folded }) => area.rest?.(machine.ownSegments(path, folded.segments)));
    return matches || (!!mention.picks && picksName(written, area) && UNKNOWN);
  }
  // A server may start a relative path anywhere, so under `within` any short text could lead inside.
  if (!absolute) return !(area.rest && mention.prose) && UNKNOWN;
  const { folder: start } = area;
  return any(spellings, (spelling) => {
    const folders = machine.folder(start, spelling.path);
    if (!folders) return UNKNOWN;
    return any(folders, (folder) => {
      const folded = machine.folded(folder);
      // Under `within`, another letter case is the same folder only on some file systems.
      if (covers(area, folded, spelling.folded)) return !!area.rest || covers(area, folder, spelling) || UNKNOWN;
      return !!mention.tree && below(spelling.folded.path, folded) !== undefined && UNKNOWN;
    });
  });
}
