import type { Budget } from "../evaluate/budget.ts";
import { fold } from "../match/wildcard.ts";
import type { Machine } from "./machine.ts";
import { fileUrlPath, isAbsolute, join, normalise } from "./spelling.ts";

/** A piece of a call that names a path. */
export interface Mention {
  text: string;
  /** The folder that a relative path starts from: `.` where a server picks it. */
  base: string;
  /** It may not be a path at all, so only deny and hold rules look at it. */
  guess?: boolean;
  /** Nothing suggests that it is a path, so it counts only as it is written and raises no doubt. */
  prose?: boolean;
  /** Everything beneath it is searched or changed too. */
  tree?: boolean;
  /** A program to run, which an allow rule takes by its name: a virtual environment links to the system's. */
  program?: boolean;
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
    this.#folded ??= new Spelling(fold(this.path));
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
    else if (!budget.spend(1024 + 4 * (mention.text.length + mention.base.length))) return [...places, null];
    else places.push(...placesOf(mention, machine));
  }
  return places;
}

function placesOf(mention: Mention, machine: Machine): (Place | null)[] {
  const text = /^file:/i.test(mention.text) ? fileUrlPath(mention.text) : mention.text;
  if (text === undefined) return [null];
  const expanded = machine.expandHome(text);
  const joined = expanded === undefined ? text : join(mention.base, expanded);
  const path = normalise(joined);
  const absolute = isAbsolute(path);
  const written = new Spelling(path);
  if (absolute && machine.overloaded) return [{ mention, absolute, written, real: written }, null];
  const target = machine.real(path);
  const place = { mention, absolute, written, real: target === path ? written : new Spelling(target) };
  const doubtful = text === "" || text.includes("\0") || machine.leavesThroughLink(joined);
  return doubtful && !mention.prose ? [place, null] : [place];
}
