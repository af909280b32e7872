#!/usr/bin/env node
import * as hook from "./hook/command.ts";
import { launch } from "./shared/launch.ts";

const COMMANDS = new Map([
  ["serve", "Run the service"],
  ["connect", "Save the service's address and an agent key for this user"],
  ["run", "Start a coding agent in a sandbox, with Sayso in charge"],
  ["exec", "Run one command, once it is allowed or approved"],
  ["resume", "Finish a push that a run left waiting, once it is approved"],
  ["wrap", "Put a client's MCP servers behind the proxy"],
  ["unwrap", "Take them out again"],
  ["hook", "Gate Claude Code's tools; `hook install` sets it up"],
  ["gate", "Ask about calls as JSON Lines, from a program in any language"],
  ["permission-prompt", "Answer Claude Code's --permission-prompt-tool"],
  ["doctor", "Show what is covered and what is not"],
  ["template", "List the ready mandates, or print one"],
  ["check", "Try calls against a mandate, offline"],
  ["learn", "Add rules to a mandate for the routine work in past calls, offline"],
  ["mandate", "Print the mandate that is in force"],
  ["propose", "Put a mandate before the admins, from CI"],
  ["verify", "Check an export, one decision's evidence or a live service"],
  ["backup", "Save a snapshot of the service's data"],
  ["restore", "Put a snapshot back"],
  ["recover", "Let a locked-out owner back in"],
]);

const HELP = `Usage: sayso COMMAND [--help]

${[...COMMANDS].map(([name, summary]) => `  ${name.padEnd(19)}${summary}`).join("\n")}

The MCP proxy is a program of its own: sayso-mcp -- COMMAND`;

const [name = "--help", ...args] = process.argv.slice(2);

if (COMMANDS.has(name)) {
  // The hook runs before every tool call, and one more file to load would show.
  launch(name, args, name === "hook" ? hook : undefined);
} else if (name === "--version") {
  console.log(SAYSO_VERSION);
} else if (["--help", "-h", "help"].includes(name)) {
  console.log(HELP);
} else {
  console.error(`sayso: There is no command ${JSON.stringify(name)}. (usage)\n\n${HELP}`);
  process.exitCode = 2;
}
