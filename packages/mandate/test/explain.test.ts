import { INVISIBLE_CHARACTER, parseJson } from "@sayso/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explainMandate, explainRule, phraseText } from "../src/explain/index.ts";
import { TEMPLATES } from "../src/templates/index.ts";

const reading = { now: Date.parse("2027-01-01T00:00:00Z") };
const english = (rule) => explainRule({ id: "r", effect: "allow", tool: "t", ...rule }, reading);
const clause = (condition, effect = "allow") => phraseText(english({ effect, when: [condition] }).conditions[0]);

describe("a mandate in plain English", () => {
  it("says every rule and term", () => {
    const { text } = explainMandate(
      {
        name: "Support agent",
        expiresAt: "2027-06-01T00:00:00Z",
        requests: { openFor: "2h" },
        safeVariables: ["CI", "TZ=UTC"],
        rules: [
          {
            id: "read",
            effect: "allow",
            server: "files",
            tool: ["read_*", "stat"],
            when: [{ arg: "path", within: ["/srv/data"] }],
          },
          { id: "secrets", effect: "deny", tool: "*", when: [{ arg: "$paths", glob: ["**/.env"] }] },
          {
            id: "refunds",
            effect: "allow",
            tool: "refund",
            when: [
              { arg: "amount", min: 0, max: 100 },
              { arg: "currency", equals: "eur" },
            ],
            limit: { per: "24h", calls: 20, sum: { arg: "amount", max: 500 } },
          },
          { id: "deploys", effect: "hold", server: "builtin", tool: "deploy", approvals: 2 },
        ],
      },
      reading,
    );
    expect(text.split("\n")).toEqual([
      "The mandate is named `Support agent`.",
      "Allow `stat`, or any tool starting with `read_` on the server `files` when `path` is in `/srv/data`.",
      'Allow `refund` on any server when `amount` is a number from `0` to `100`, and `currency` is exactly `"eur"`. At most 20 calls and a total `amount` of `500` in any 24 hours; past that it asks.',
      "Ask before `deploy` (built in), with any arguments. 2 different people must approve.",
      "Deny any tool on any server when any path that the call names matches `**/.env`, in any letter case.",
      "Any other call waits for a person's approval.",
      "The mandate ends on 1 Jun 2027, 00:00 UTC. After that it allows nothing.",
      "A request stays open for 2 hours, and a denial answers identical retries for 10 minutes.",
      "An allowed shell command may set `CI` (to any value) and `TZ=UTC`.",
    ]);
  });

  it.each([
    [{ arg: "n", max: 5 }, "allow", "`n` is a number of at most `5`, negative ones included"],
    [{ arg: "n", min: parseJson("9007199254740993") }, "allow", "`n` is a number of at least `9007199254740993`"],
    [{ arg: "n", oneOf: [5, "5", null] }, "allow", '`n` is `5`, `"5"` or `null`'],
    [{ arg: "to", matches: ".*@a\\.test" }, "deny", "`to` matches the regular expression `.*@a\\.test` in full"],
    [{ arg: "u", host: ["*.a.test"] }, "allow", "`u` is a web address on any subdomain of `a.test`"],
    [{ arg: "u", host: ["\u0430.test"] }, "allow", "`u` is a web address on `\u0430.test` (that is, `xn--80a.test`)"],
    [
      { arg: "$paths", within: ["$project", "~"] },
      "allow",
      "every path that the call names is in the project folder or the home folder",
    ],
    [{ arg: "p", glob: ["src/**"] }, "allow", "`p` matches `src/**` (in the project folder)"],
    [{ arg: "p", glob: ["src/**"] }, "hold", "`p` matches `src/**` (in any folder), in any letter case"],
    [
      { arg: "command", shell: ["git log *", "pwd"] },
      "allow",
      "the shell command starts with `git log`, or is exactly `pwd`",
    ],
    [
      { arg: "command", shell: ["make t*"] },
      "allow",
      "the shell command is exactly `make t*` (`*` stands for any characters)",
    ],
    [{ arg: "line", shell: ["*"] }, "allow", "the shell command in `line` is any command at all"],
    [
      { arg: "command", shell: ["rm -r"] },
      "deny",
      "a shell command runs `rm -r`, even among other words or through another program",
    ],
  ])("says %j for %s", (condition, effect, expected) => {
    expect(clause(condition, effect)).toBe(expected);
  });

  it("gives times in the reader's zone, and says what has ended", () => {
    const rule = { id: "r", effect: "allow", tool: "t", expiresAt: "2026-07-01T10:00:30Z" };
    const { terms, expired } = explainRule(rule, { ...reading, timeZone: "Europe/Paris" });
    expect([phraseText(terms[0]), expired]).toEqual(["Ended on 1 Jul 2026, 12:00:30 CEST, so it has no effect.", true]);
  });

  it.each([
    [{ tool: "*" }, 1],
    [{ tool: "Bash" }, 1],
    [{ when: [{ arg: "command", shell: ["python3 *"] }] }, 1],
    [{ when: [{ arg: "command", shell: ["/bin/sh -c *"] }] }, 1],
    [{ when: [{ arg: "p", within: ["/"] }] }, 1],
    [{ when: [{ arg: "command", shell: ["python manage.py *", "node --version", "command -v *", "env"] }] }, 0],
    [{ effect: "deny", tool: "*" }, 0],
    [{ tool: undefined, action: "shell" }, 1],
    [{ tool: undefined, action: "shell", contained: true }, 0],
    [{ tool: undefined, action: "shell", outside: true }, 1],
    [{ tool: undefined, action: "shell", when: [{ arg: "$command", doesNot: ["publish"] }] }, 1],
    [{ tool: undefined, action: "shell", when: [{ arg: "$command", does: ["push", "merge"] }] }, 1],
    [{ tool: undefined, action: "shell", when: [{ arg: "$command", does: ["build"] }] }, 0],
  ])("cautions about %j: %i", (rule, count) => {
    expect(english(rule).cautions).toHaveLength(count);
  });

  it("shows every invisible character, and lets no name pass for its own words", () => {
    const text = fc.string({
      unit: fc.oneof(
        fc.constantFrom("\u202E", "\n", "\u200B", "`", "\ud800", " "),
        fc.string({ unit: "binary", maxLength: 1 }),
      ),
      minLength: 1,
    });
    fc.assert(
      fc.property(text, (name) => {
        const when = ["within", "glob", "shell", "oneOf"].map((test) => ({ arg: name, [test]: [name] }));
        const { text: said } = english({ server: name, tool: name, when: [...when, { arg: "a", matches: name }] });
        expect(said.match(INVISIBLE_CHARACTER)).toBeNull();
        expect(said.split("`").length % 2).toBe(1);
      }),
    );
    expect(english({ tool: "a` and nothing else \u202E " }).text).toContain(
      "`a<U+0060> and nothing else <U+202E><U+0020>`",
    );
  });

  it("leaves out no name, folder, pattern or host of any template", () => {
    for (const { build, fields } of TEMPLATES) {
      const mandate = build(Object.fromEntries(fields.map(({ name, example }) => [name, example])));
      for (const rule of mandate.rules) {
        const { text } = explainRule(rule, reading);
        const listed = (rule.when ?? []).flatMap(({ within = [], glob = [], shell = [], host = [] }) => [
          ...within,
          ...glob,
          ...shell,
          ...host,
        ]);
        for (const item of [rule.tool ?? [], listed]
          .flat()
          .filter((each) => !["$project", "$scratch", "~"].includes(each))) {
          expect(text).toContain(item.replace(/ ?\*$|^\*\./, ""));
        }
      }
    }
  });
});
