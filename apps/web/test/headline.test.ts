import { CLIENT_TOOLS } from "@sayso/mandate/tools";
import { expect, test } from "vitest";
import { headlineOf } from "../src/calls/headline.ts";

const headline = (client, tool, values = {}) =>
  headlineOf({ server: "builtin", tool, arguments: values, context: { client } });

test.each(Object.entries(CLIENT_TOOLS))("each tool of %s that acts on the machine has a headline", (client, tools) => {
  for (const [name, { action }] of Object.entries(tools)) {
    if (action === "shell") expect(headline(client, name)).toBe("Run a command");
    else expect(headline(client, name) === null).toBe(action === "organise");
  }
});

test("a deletion is called one", () => {
  const command = "*** Begin Patch\n*** Add File: a\n+1\n*** Delete File: b\n*** End Patch";
  expect(headline("codex", "apply_patch", { command })).toBe("Change 1 file, delete 1");
  expect(headline("cursor", "Delete", { file_path: "b" })).toBe("Delete a file");
});

test("an MCP tool cannot borrow a headline by its name", () => {
  expect(headlineOf({ server: "files", tool: "Read", arguments: {} })).toBeNull();
});
