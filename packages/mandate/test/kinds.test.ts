import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileMandate } from "../src/index.ts";
import { TEMPLATES } from "../src/templates/index.ts";
import { callOf, withGlobs } from "./corpus/read.ts";
import { verdictOf } from "./support/judge.ts";

// Each section of kinds.txt starts with `[TEMPLATE… bare|sandbox…] DECISION…: what its calls have in common`.

const sections = readFileSync(new URL("corpus/kinds.txt", import.meta.url), "utf8")
  .split(/^(?=\[\w[\w -]*\] (?:allow|hold|deny))/m)
  .map((section) => {
    const [heading, ...lines] = section.trim().split("\n");
    const [, where, decisions, kind] = /^\[(.*)\] (.*?): (.*)/.exec(heading);
    return { where: where.split(" "), decisions: decisions.split(" or "), kind, lines: lines.filter(Boolean) };
  });

const GIT = { branch: "fix", defaultBranch: "develop", worktrees: ["/srv/app-two"], tags: { nightly: true } };
const IGNORED = { "/srv/app/src": false, "/srv/app/build": false, "/srv/app/generated": true };

const verdictOn = (mandate, line, place) => {
  const call = callOf(line);
  Object.assign(call.context, { git: { ...GIT, ignored: IGNORED }, sandbox: place === "sandbox" });
  return verdictOf(mandate, withGlobs(mandate, call));
};

test("the index of a long mandate changes no decision", () => {
  const template = TEMPLATES.find(({ id }) => id === "pull-request-agent").build({});
  const padding = Array.from({ length: 40 }, (_, at) => ({
    ...{ id: `pad-${at}`, effect: "allow", action: ["shell", "read", "write"] },
    when: [{ arg: "never", equals: `${at}` }],
  }));
  const [short, long] = [[], padding].map((more) =>
    compileMandate({ ...template, rules: [...template.rules, ...more] }),
  );
  for (const { where, lines } of sections) {
    const decisions = (mandate) => lines.map((line) => [line, verdictOn(mandate, line, where.at(-1)).decision]);
    expect(decisions(long)).toEqual(decisions(short));
  }
});

describe.each(["coding-agent", "pull-request-agent", "read-only"])("%s", (id) => {
  const mandate = compileMandate(TEMPLATES.find((template) => template.id === id).build({}));
  for (const place of ["bare", "sandbox"]) {
    const fitting = sections.filter(({ where }) => where.includes(place) && where.includes(id.split("-")[0]));
    test.each(fitting)(`${place}, $decisions: $kind`, ({ decisions, lines }) => {
      const wrong = lines.flatMap((line) => {
        const { decision, rules } = verdictOn(mandate, line, place);
        return decisions.includes(decision) ? [] : `${line} → ${decision} ${rules}`;
      });
      expect(wrong).toEqual([]);
    });
  }
});
