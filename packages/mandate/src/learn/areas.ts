import type { CallContext } from "@sayso/protocol";
import { below, isAbsolute, normalise, parentOf, splitPath } from "../paths/spelling.ts";
import { folderFor } from "../suggest/folders.ts";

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
  const home = context.home && isAbsolute(context.home) ? normalise(context.home) : undefined;
  const inHome = home === undefined ? undefined : below(home, folder);
  const library = inHome && !writes && LIBRARY.exec(inHome)?.[0];
  if (library) return `~/${library}`;
  const neighbours = context.project && parentOf(normalise(context.project));
  const isNeighbour = neighbours && below(neighbours, folder);
  const top = isNeighbour ? neighbours : inHome === undefined ? splitPath(folder).root : (home ?? "");
  const steps = (below(top, folder) ?? "").split("/").slice(0, isNeighbour ? 1 : 2);
  const area = folderFor(`${top}/${steps.join("/")}`, true, { home });
  const spelled = area && home ? below(home, area) : undefined;
  if (!area || CROWDED.test(spelled ?? area) || /^(Library|AppData)\//.test(spelled ?? "")) return undefined;
  return spelled === undefined ? area : `~/${spelled}`;
}
