import type { JsonNumber } from "@sayso/protocol";
import type { Rule } from "../types.ts";
import { GUARD_FILES, NO_CREDENTIALS, SETTINGS } from "./guards.ts";
import { listed } from "./parts.ts";

const READERS = listed(
  "read_file, read_text_file, read_media_file, list_directory*, directory_tree, search_files, get_file_info",
);
const WRITERS = listed("write_file, edit_file, create_directory");

/** For the tools of @modelcontextprotocol/server-filesystem. */
export function filesRules(folder: string): Rule[] {
  const inside = (...args: string[]): Rule["when"] => args.map((arg) => ({ arg, within: [folder] }));
  return [
    NO_CREDENTIALS,
    { id: "read", effect: "allow", description: "Reads and searches the folder", tool: READERS, when: inside("path") },
    {
      id: "read-several",
      effect: "allow",
      description: "Reads several of its files at once",
      tool: "read_multiple_files",
      when: inside("paths"),
    },
    {
      id: "list-folders",
      effect: "allow",
      description: "Asks which folders the server offers",
      tool: "list_allowed_directories",
    },
    { id: "write", effect: "allow", description: "Writes files in the folder", tool: WRITERS, when: inside("path") },
    {
      id: "move",
      effect: "allow",
      description: "Moves files within the folder",
      tool: "move_file",
      when: inside("source", "destination"),
    },
    {
      id: "settings",
      effect: "hold",
      description: SETTINGS,
      tool: [...WRITERS, "move_file"],
      when: [{ arg: "$paths", glob: GUARD_FILES }],
    },
  ];
}

export function paymentRules(tool: string, arg: string, each: JsonNumber, daily: JsonNumber): Rule[] {
  return [
    NO_CREDENTIALS,
    {
      id: "look-up",
      effect: "allow",
      description: "Looks things up",
      tool: listed("get_*, list_*, search_*, retrieve_*"),
    },
    {
      id: "payments",
      effect: "allow",
      description: "Makes small payments, up to a daily total",
      tool,
      when: [{ arg, min: 0, max: each }],
      limit: { per: "24h", sum: { arg, max: daily } },
    },
  ];
}
