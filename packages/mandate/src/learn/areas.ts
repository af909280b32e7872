import type { CallContext } from "@sayso/protocol";
import { below, isAbsolute, normalise, parentOf, splitPath } from "../paths/spelling.ts";
import { folderFor } from "../suggest/folders.ts";

import { obstacle } from "../suggest/scope.ts";

export const NO_FOLDER = obstacle("This touches a folder that is too large or too private to open.");

/** The hidden folders in a home that hold programs, libraries and the agent's own material, and no sign-ins. */
const LIBRARY =
  /^(\.(cache|claude|codex|agents|cargo|rustup|npm|nvm|bun|deno|pyenv|rbenv|asdf|volta|sdkman|gradle|m2|venvs?|virtualenvs)\/(?!projects|sessions|shell-snapshots|session-env|ide|backups|debug|huggingface)[\w-]+|\.local\/(bin|lib|share\/(mise|uv|pnpm)))(?=\/|$)/;

/** Too much to hand over whole, or full of what other programs keep. */
const CROWDED = /^(Library|AppData|Documents|Desktop|Downloads)$|^\/(etc|var|private|proc|sys|dev|root|run|boot)(\/|$)/;

/**
 * The folder to open for a path outside the project: a project beside this one, a library, or else the second folder
 * on its way. It starts with `~` where it can, so that the rule serves everyone who shares the mandate.
 */
export function areaFor(
  path: string,
  isFolder: boolean,
  writes: boolean,
  context: CallContext = {},
): string | undefined {
  const folder = isFolder ? path : parentOf(path);
  const home = homeOf(context.home);
  const inHome = home === undefined ? undefined : below(home, folder);
  const library = inHome && !writes && LIBRARY.exec(inHome)?.[0];
  if (library) return `~/${library}`;
  const neighbours = context.project && parentOf(normalise(context.project));
  const isNeighbour = neighbours && below(neighbours, folder);
  const top = isNeighbour ? neighbours : inHome === undefined ? splitPath(folder).root : (home ?? "");
  const steps = (below(top, folder) ?? "").split("/").slice(0, isNeighbour ? 1 : 2);
  return spelledArea(`${top}/${steps.join("/")}`, home);
}

/** The folder of the project that a call was made in, if it may be opened. */
export function checkoutOf({ project, home }: CallContext = {}): string | undefined {
  return project === undefined ? undefined : spelledArea(project, homeOf(home));
}

function homeOf(home: string | undefined): string | undefined {
  return home && isAbsolute(home) ? normalise(home) : undefined;
}

function spelledArea(folder: string, home: string | undefined): string | undefined {
  const area = folderFor(folder, true, { home });
  const spelled = area && home ? below(home, area) : undefined;
  if (!area || CROWDED.test(spelled ?? area) || /^(Library|AppData)\//.test(spelled ?? "")) return undefined;
  return spelled === undefined ? area : `~/${spelled}`;
}
