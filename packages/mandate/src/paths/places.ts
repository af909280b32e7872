import type { Budget } from "../evaluate/budget.ts";
import { fold } from "../match/wildcard.ts";
import type { Machine } from "./machine.ts";
import { fileUrlPath, isAbsolute, isWindows, join, normalise } from "./spelling.ts";

const FILE_URL = /^file:/i;

/** A piece of a call that names a path. */
export interface Mention {
  text: string;
  /** The folder that a relative path starts from: `.` where a server picks it. */
  base: string;
  /** It may not be a path at all, so only deny and hold rules look at it. */
  guess?: boolean;
  /** Nothing suggests that it is a path, so a glob takes it only as it is written. */
  prose?: boolean;
  /** Everything beneath it is searched or changed too. */
  tree?: boolean;
  /** A program to run, which an allow rule takes by its name: a virtual environment links to the system's. */
  program?: boolean;
  /** Language 2: it may not be used in the way that is asked about, so it can hold a call and not deny it. */
  unsure?: boolean;
  /** Language 2: its last segment is a glob that picks the files which a search reads. */
  picks?: boolean;
}

/** One spelling of a place, ready to compare. */
export class Spelling {
  readonly path: string;
  #segments: string[] | undefined;
  #folded: Spelling | undefined;

  constructor(path: string) {
    this.path = path;
  }

  get segments(): string[] {
    this.#segments ??= this.path.split("/");
    return this.#segments;
  }

  get folded(): Spelling {
    if (!this.#folded) {
      const path = fold(this.path);
      this.#folded = path === this.path ? this : new Spelling(path);
    }
    return this.#folded;
  }
}

/** Where a mention leads. */
export interface Place {
  mention: Mention;
  absolute: boolean;
  written: Spelling;
  real: Spelling;
}

/** In both lists, null stands for a path that cannot be known. */
export function locate(mentions: Iterable<Mention | null>, machine: Machine, budget: Budget): (Place | null)[] {
  const places: (Place | null)[] = [];
  for (const mention of mentions) {
    if (mention === null) places.push(null);
    else if (!budget.spend(costOf(mention))) return [...places, null];
    else {
      for (const place of placesOf(mention, machine)) places.push(place);
      if (FILE_URL.test(mention.text)) places.push(...asPlainName(mention, machine));
    }
  }
  return places;
}

function costOf({ text, base }: Mention): number {
  let segments = 0;
  if (text.length + base.length > 256) {
    const separators = /[\\/]/g;
    const path = base + text;
    while (segments < 2 ** 20 && separators.test(path)) segments++;
  }
  return 1024 + 4 * (text.length + base.length) + 256 * segments;
}

/** To most programs and built-in tools, `file:…` is an ordinary name. */
function asPlainName(mention: Mention, machine: Machine): (Place | null)[] {
  const { text, base } = mention;
  // Where a server picks the folder, the name matters only if it could climb out again.
  return isAbsolute(base) || text.includes("/..") ? placesOf({ ...mention, text: `./${text}` }, machine) : [];
}

function placesOf(mention: Mention, machine: Machine): (Place | null)[] {
  const text = FILE_URL.test(mention.text) ? fileUrlPath(mention.text) : mention.text;
  if (text === undefined) return [null];
  const expanded = machine.expandHome(text);
  const joined = expanded === undefined ? text : join(mention.base, expanded);
  const path = normalise(joined);
  const absolute = isAbsolute(path);
  const written = new Spelling(path);
  if (absolute && machine.overloaded) return [{ mention, absolute, written, real: written }, null];
  const target = machine.real(path);
  const place = { mention, absolute, written, real: target === path ? written : new Spelling(target) };
  // On a POSIX server, `C:/../../x` climbs out of the folder that the server picks.
  const climbsDrive = mention.base === "." && isWindows(text) && text.includes("/..");
  const doubtful = text === "" || text.includes("\0") || climbsDrive || machine.leavesThroughLink(joined);
  return doubtful && !mention.prose ? [place, null] : [place];
}
