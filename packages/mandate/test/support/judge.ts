import { compileMandate, evaluate, readMandate } from "../../src/index.ts";

export const CONTEXT = { cwd: "/srv/app", project: "/srv/app", home: "/srv/home" };
export const NOW = Date.parse("2026-01-01T00:00:00Z");

/** Rules get ids by position, and any tool unless they name one. */
export function mandateOf(rules, rest = {}) {
  const named = rules.map((rule, at) => ({ id: `r${at}`, tool: "*", ...rule }));
  return compileMandate(readMandate({ name: "Test", rules: named, ...rest }));
}

export const allow = (...when) => ({ effect: "allow", when });
export const hold = (...when) => ({ effect: "hold", when });
export const deny = (...when) => ({ effect: "deny", when });
export const shell = (...patterns) => ({ arg: "command", shell: patterns });

export const mcp = (args, context) => ({ server: "files", tool: "t", arguments: args, context });
export const builtin = (tool, args, context) => ({
  server: "builtin",
  tool,
  arguments: args,
  context: { ...CONTEXT, ...context },
});
export const bash = (command, context) => builtin("Bash", { command }, context);

export const verdictOf = (compiled, call, at) => evaluate(compiled, call, { now: NOW, ...at });
export const decisionOf = (compiled, call, at) => verdictOf(compiled, call, at).decision;

/** A condition's value in a deny rule, read off the verdict: true denies, unknown holds, false lets through. */
export function restricting(condition, call) {
  return { deny: true, hold: "unknown", allow: false }[decisionOf(mandateOf([allow(), deny(condition)]), call)];
}

export const allowing = (condition, call) => decisionOf(mandateOf([allow(condition)]), call) === "allow";
