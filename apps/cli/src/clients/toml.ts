import { parse, TomlError } from "smol-toml";
import { blankByteOrderMark, isTable, type Table, unreadable } from "./config-file.ts";

export function parseTomlConfig(file: string, text: string): Table {
  try {
    return parse(blankByteOrderMark(text), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file.
    const fault = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw unreadable(file, `is not valid TOML: ${fault} at line ${error.line}, column ${error.column}`);
  }
}

export const tomlKey = (name: string): string => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name));

/** A value on one line. */
export function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(", ")}]`;
  if (!isTable(value)) return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  return `{ ${Object.entries(value)
    .map(([name, item]) => `${tomlKey(name)} = ${inlineToml(item)}`)
    .join(", ")} }`;
}
