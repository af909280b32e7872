#!/usr/bin/env node
// An agent with Claude Code's hooks and no model. It reads calls as JSON Lines, and prints each result.
const { spawn, spawnSync } = require("node:child_process");
const { mkdirSync, readFileSync, writeFileSync } = require("node:fs");
const { dirname } = require("node:path");
const { createInterface } = require("node:readline");
const { text } = require("node:stream/consumers");

const { hooks } = JSON.parse(process.argv[process.argv.indexOf("--settings") + 1]);
const env = { ...process.env, CLAUDE_PROJECT_DIR: process.cwd() };
const running = new Map();

async function shell(id, line, input) {
  const began = performance.now();
  const child = spawn("bash", ["-c", line], {
    env,
    stdio: [input ? "pipe" : "ignore", "pipe", "pipe"],
    detached: true,
  });
  running.set(id, child);
  child.stdin?.end(input);
  const closed = new Promise((resolve) => child.on("close", resolve));
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), closed]);
  return { code, stdout, stderr, milliseconds: performance.now() - began };
}

async function use({ id, tool, input }) {
  const event = {
    session_id: "puppet",
    tool_use_id: `use-${id}`,
    cwd: process.cwd(),
    tool_name: tool,
    tool_input: input,
  };
  const { stdout } = await shell(id, hooks.PreToolUse[0].hooks[0].command, JSON.stringify(event));
  const { permissionDecision, permissionDecisionReason, updatedInput = input } = JSON.parse(stdout).hookSpecificOutput;
  if (permissionDecision !== "allow") return { refused: permissionDecisionReason };
  if (tool === "Bash") return { ...(await shell(id, updatedInput.command)), ran: updatedInput.command };
  if (tool === "Read") return { stdout: readFileSync(updatedInput.file_path, "utf8") };
  mkdirSync(dirname(updatedInput.file_path), { recursive: true });
  writeFileSync(updatedInput.file_path, updatedInput.content);
  return {};
}

createInterface({ input: process.stdin }).on("line", async (line) => {
  const order = JSON.parse(line);
  if (order.exit !== undefined) process.exit(order.exit);
  if (order.interrupt) return process.kill(-running.get(order.interrupt).pid, "SIGINT");
  // `own` is something that the agent does by itself, with no hook.
  const { status: code, stdout, stderr } = order.own ? spawnSync("sh", ["-c", order.own], { encoding: "utf8" }) : {};
  console.log(JSON.stringify({ id: order.id, ...(order.own ? { code, stdout, stderr } : await use(order)) }));
});
console.log(JSON.stringify({ id: 0, env: process.env }));
