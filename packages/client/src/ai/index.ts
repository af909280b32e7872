import { SaysoError } from "@sayso/protocol";
import type { ToolSet } from "ai";
import type { PauseOptions, Sayso } from "../library/types.ts";
import { judgedTool } from "./judged-tool.ts";

/** Copies of the AI SDK's tools, with every call judged. A held call asks for approval, unless `pause` is false. */
export function saysoTools<Tools extends ToolSet>(sayso: Sayso, tools: Tools, options: PauseOptions = {}): Tools {
  const judged = Object.entries(tools).map(([name, tool]) => {
    if (tool.execute) return [name, judgedTool(sayso, name, tool, options)];
    throw new SaysoError("invalid_configuration", `Sayso cannot judge ${name}, which has no execute function.`);
  });
  return Object.fromEntries(judged);
}
