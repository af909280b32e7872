import { readFileSync } from "node:fs";
import { compileMandate, contextNeeds } from "../../src/index.ts";
import { TEMPLATES } from "../../src/templates/index.ts";
import { builtin, decisionOf } from "../support/judge.ts";

// One call a line: a tool's name with its main argument or all its arguments as JSON, or else a Bash command.
// ⏎ stands for a line break. Calls are made in /srv/app, on the imaginary machine below.

const MAIN_ARGUMENT = { Glob: "pattern", Grep: "pattern", WebFetch: "url", WebSearch: "query" };
const LINKS = {
  "/srv/app/link-to-ssh": "/srv/home/.ssh",
  "/srv/app/linked/.env.example": "/srv/app/.env",
  "/srv/app/link-to-etc": "/etc",
  "/srv/app/.venv/bin/python": "/usr/bin/python3",
};
const MATCHES = {
  "/srv/app/src/*": ["/srv/app/src/a.ts", "/srv/app/src/b.ts"],
  "/srv/app/dist/*": ["/srv/app/dist/a.js", "/srv/app/dist/b.js"],
  "/srv/app/*": ["/srv/app/README.md", "/srv/app/src"],
  "/srv/app/.en?": ["/srv/app/.env"],
};

const mandate = compileMandate(TEMPLATES.find(({ id }) => id === "coding-agent").build({}));

export function callOf(line) {
  const [, server = "builtin", tool, rest] = /^(?:mcp__(\w+?)__|(?=[A-Z]))(\w+) (.*)/.exec(line) ?? [];
  if (!tool) return builtin("Bash", { command: line.replaceAll("⏎", "\n") });
  return {
    ...builtin(tool, rest.startsWith('{"') ? JSON.parse(rest) : { [MAIN_ARGUMENT[tool] ?? "file_path"]: rest }),
    server,
  };
}

export function withGlobs(compiled, call) {
  // Any other glob has one ordinary match.
  const matches = (glob) => MATCHES[glob] ?? (/--\w+=/.test(glob) ? [] : [glob.replace(/[*?]+|\[.*?\]/g, "a")]);
  const globs = Object.fromEntries(contextNeeds(compiled, call).globs.map((glob) => [glob, matches(glob)]));
  return { ...call, context: { ...call.context, globs, links: LINKS } };
}

/** The lines of a corpus file, by the coding template's decision. */
export function judgeCorpus(name) {
  const lines = readFileSync(new URL(name, import.meta.url), "utf8").split("\n");
  const sorted = { allow: [], hold: [], deny: [], all: lines.filter((line) => line !== "" && !line.startsWith("#")) };
  for (const line of sorted.all) sorted[decisionOf(mandate, withGlobs(mandate, callOf(line)))].push(line);
  return sorted;
}
