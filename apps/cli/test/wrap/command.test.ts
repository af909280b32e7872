import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Workstation } from "../clients/workstation.ts";

const SERVERS = {
  mcpServers: { files: { command: "files-server" }, old: { type: "ws", url: "wss://mcp.example.com" } },
};

test("wrap changes only the servers named, after showing the change, and says that no key is saved", async () => {
  const station = new Workstation({ "./ci.json": SERVERS, "~/.cursor/mcp.json": SERVERS }).install();
  const untouched = station.read("./ci.json");
  const args = ["wrap", "files", "--client", "Claude Code", "--mcp-config", "ci.json"];
  const dry = await station.sayso([...args, "--dry-run"]);
  expect(dry.stdout).toBe(
    "./ci.json\n  files\n  - files-server\n  + sayso-mcp --name files -- files-server\n\nNothing was written.\n",
  );
  expect(readdirSync(station.project)).toEqual(["ci.json"]);

  expect(await station.sayso(args)).toMatchObject({ code: 0, stdout: expect.stringContaining("Run `sayso connect`") });
  expect(JSON.parse(station.read("./ci.json")).mcpServers).toEqual({
    ...SERVERS.mcpServers,
    files: { command: "sayso-mcp", args: ["--name", "files", "--", "files-server"] },
  });
  expect(station.read("~/.cursor/mcp.json")).toBe(untouched);
});

test("wrap never writes an agent key, though one is at hand", async () => {
  const station = new Workstation({ "./.mcp.json": SERVERS });
  const key = `sayso1.agt_${"a".repeat(24)}.${"b".repeat(64)}.${"c".repeat(43)}`;
  await station.sayso(["wrap"], { SAYSO_KEY: key });
  expect(station.read("./.mcp.json")).toContain("sayso-mcp");
  expect(station.read("./.mcp.json")).not.toContain("sayso1.");
});

test.each([
  [["fils"], 1, 'No server is named "fils". There are: files, old. (not_found)'],
  [["old"], 1, "Left alone: old in ./.mcp.json."],
  [["--client", "emacs"], 2, 'There is no client "emacs"'],
])("wrap %j fails with the cause", async (args, code, message) => {
  const station = new Workstation({ "./.mcp.json": SERVERS });
  expect(await station.sayso(["wrap", ...args])).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(readdirSync(station.project)).toEqual([".mcp.json"]);
});
