import type { JsonObject } from "@sayso/protocol";
import { pickedMentions, readings, searchMentions } from "../paths/mentions.ts";
import type { Mention } from "../paths/places.ts";
import { patchedFiles, type Tool } from "../tools/index.ts";
import type { PathSelector } from "../types.ts";
import type { Selected } from "./select.ts";

const MOST_FOLDERS = 64;

function isPicked({ action, edits, lists }: Tool, selector: PathSelector): boolean {
  if (selector === "$reads") return action === "read" ? !lists : edits === true;
  return selector === "$paths" || (selector === "$writes" && action === "write");
}

/** The paths that a selector picks among those of a tool that a table knows. */
export function* toolMentions(
  tool: Tool,
  selector: PathSelector,
  values: (arg: string) => Selected[],
  base: string,
): Generator<Mention | null> {
  if (tool.patch) return yield* patchMentions(values(tool.patch), selector, base);
  if (!tool.paths || !isPicked(tool, selector)) return;
  const { tree } = tool;
  const given = tool.paths.flatMap(values).filter((path) => path !== undefined && !(tree && !path));
  const paths = given.length === 0 && tree ? ["."] : given;
  for (const text of paths) yield* typeof text === "string" ? readings({ text, base, tree }) : [null];
  const filters = tool.filter ? values(tool.filter).filter(Boolean) : [];
  if (filters.length * paths.length > MOST_FOLDERS) return yield null;
  for (const filter of filters) {
    if (typeof filter !== "string") return yield null;
    for (const start of paths) {
      if (typeof start !== "string") continue;
      // A pattern can lead out of the folder. What it picks there is a guess.
      for (const mention of searchMentions(start, filter, !tool.lists, base))
        if (!mention || mention.tree) yield mention;
      for (const each of tool.lists ? [filter] : filter.split(/\s+|,(?![^{]{0,256}\})/, MOST_FOLDERS))
        yield* pickedMentions(each, base, start);
    }
  }
}

function* patchMentions(patches: Selected[], selector: PathSelector, base: string): Generator<Mention | null> {
  for (const patch of patches) {
    const files = typeof patch === "string" ? patchedFiles(patch) : undefined;
    if (!files) return yield null;
    for (const [at, { change, path }] of files.entries()) {
      const isMoved = files[at + 1]?.change === "move";
      const picked = {
        $paths: true,
        $writes: true,
        $reads: change === "update",
        $deletes: change === "delete" || isMoved,
      };
      if (picked[selector]) yield* readings({ text: path, base });
    }
  }
}

/** The addresses that a tool fetches. Null is one that cannot be known. */
export function toolUrls({ url, urlsIn }: Tool, args: JsonObject, values: (arg: string) => Selected[]): Selected[] {
  if (url) return values(url);
  if (urlsIn) {
    return values(urlsIn).flatMap((prose): Selected[] => {
      return typeof prose === "string" ? prose.split(/\s+/).filter((word) => word.includes("://")) : [null];
    });
  }
  const { host, port } = args;
  if (typeof host !== "string" || !/^[\w.:[\]-]+$/.test(host) || !Number.isInteger(port)) return [null];
  const name = host.includes(":") && !host.startsWith("[") ? `[${host}]` : host;
  return [`${port === 80 ? "http" : "https"}://${name}${port === 80 || port === 443 ? "" : `:${port}`}/`];
}
