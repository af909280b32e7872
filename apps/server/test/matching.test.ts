import { TEMPLATES } from "@sayso/mandate/templates";
import { canonicalJson } from "@sayso/protocol";
import { expect, onTestFinished, test, vi } from "vitest";
import { MATCH_RULES, matchQuickly } from "../src/core/verdicts/matching.ts";

const mandate = canonicalJson(TEMPLATES.find(({ id }) => id === "coding-agent").build({}));
const context = { cwd: "/srv/project", project: "/srv/project", home: "/home/agent" };
const input = (command) => {
  const call = canonicalJson({ server: "builtin", tool: "Bash", arguments: { command }, context });
  return { mandate, call, revoked: false, now: 0, run: undefined };
};

test("a line that expands to thousands of words is left to another thread, however fast the machine", () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const [short, long] = [1, 12].map((words) => input(`echo ${`${"{a,b}".repeat(8)} `.repeat(words)}`));
  expect(matchQuickly(short)).toEqual(MATCH_RULES.run(short));
  expect(matchQuickly(long)).toBeUndefined();
  expect(MATCH_RULES.run(long).verdict.decision).toBe("allow");
});
