import { parse, TomlError } from "smol-toml";
import { blankByteOrderMark, type Table, unreadable } from "./config-file.ts";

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
