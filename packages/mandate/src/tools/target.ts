import type { Call } from "@sayso/protocol";
import { patchedFiles } from "./patch.ts";
import type { Tool } from "./tool.ts";

/** What a tool acts on, for a row in a list: its command, address or file. An ellipsis stands for further files. */
export function targetOf(tool: Tool | undefined, values: Call["arguments"]): string | undefined {
  if (!tool || tool.tree) return undefined;
  const texts = (name: string | undefined): string[] =>
    [name === undefined ? [] : values[name]].flat().filter((value) => typeof value === "string");
  const patched = texts(tool.patch).flatMap((patch) => patchedFiles(patch)?.map(({ path }) => path) ?? []);
  const [first, ...others] = [...[tool.command, tool.url, ...(tool.paths ?? [])].flatMap(texts), ...patched];
  return others.length > 0 ? `${first}…` : first;
}
