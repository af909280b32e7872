import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explainRule } from "../src/explain/index.ts";
import { compileMandate, evaluate, readMandate } from "../src/index.ts";
import { draftRule } from "../src/suggest/index.ts";

const now = Date.parse("2027-01-01T00:00:00Z");
const context = { cwd: "/srv/app", project: "/srv/app", home: "/home/me" };
const bash = (command) => ({ server: "builtin", tool: "Bash", arguments: { command }, context });
const mcp = (tool, values, more = {}) => ({
  server: "s",
  tool,
  arguments: values,
  context: { home: "/home/me", ...more },
});
const of = (...rules) => ({ name: "M", rules });
const draft = (call, mandate = null, options = {}) => draftRule(mandate, call, { now, span: "always", ...options });
const decision = (mandate, call, time = now) => evaluate(compileMandate(mandate), call, { now: time }).decision;

describe("the rule drafted for a call", () => {
  it.each([
    ["write_file", { path: "/srv/data/a.txt", content: "hi" }, [{ arg: "path", within: ["/srv/data"] }]],
    ["list_directory", { path: "/srv/data/in" }, [{ arg: "path", within: ["/srv/data/in"] }]],
    ["read_many", { paths: ["/srv/a/1", "/srv/a/b/2", "/srv/c/3"] }, [{ arg: "paths", within: ["/srv/a", "/srv/c"] }]],
    ["write_file", { path: "/etc/hosts" }, [{ arg: "path", equals: "/etc/hosts" }]],
    ["write_file", { path: "/home/me/a.txt" }, [{ arg: "path", equals: "/home/me/a.txt" }]],
    ["read_file", { path: "/home/me/.ssh/config" }, [{ arg: "path", equals: "/home/me/.ssh/config" }]],
    ["read_file", { path: "notes/a.txt" }, [{ arg: "path", equals: "notes/a.txt" }]],
    [
      "fetch",
      { url: "https://API.a.test:8443/x", method: "GET" },
      [
        { arg: "url", host: ["api.a.test"] },
        { arg: "method", equals: "GET" },
      ],
    ],
    [
      "refund",
      { amount: 40, currency: "eur", order_id: "o1" },
      [
        { arg: "amount", min: 0, max: 40 },
        { arg: "currency", equals: "eur" },
      ],
    ],
    [
      "transfer",
      { money: { amount: 5 }, to_account: "a1" },
      [
        { arg: "money.amount", min: 0, max: 5 },
        { arg: "to_account", equals: "a1" },
      ],
    ],
    ["send_email", { to: ["a@a.test"], subject: "s", body: "b" }, [{ arg: "to", equals: ["a@a.test"] }]],
    ["query", { query: "select 1" }, [{ arg: "query", equals: "select 1" }]],
    ["run_code", { text: "print(1)" }, [{ arg: "text", equals: "print(1)" }]],
    ["get_issue", { repo: "a/b", number: 7 }, [{ arg: "repo", equals: "a/b" }]],
    ["delete_user", { id: 7 }, [{ arg: "id", equals: 7 }]],
  ])("%s %j", (tool, values, when) => {
    expect(draft(mcp(tool, values)).rules).toEqual([
      { id: expect.any(String), effect: "allow", server: "s", tool, when },
    ]);
  });

  it.each([
    ["npm test -- a", ["npm test *"]],
    ["npm run build --watch && git status", ["npm run build *", "git status *"]],
    ["python3 manage.py check", ["python3 manage.py *"]],
    ["python -m pytest -k a", ["python -m pytest *"]],
    ["npx vitest run a", ["npx vitest *"]],
    ['git commit -m "a * b"', ["git commit *"]],
    ["cat src/a.ts", ["cat *"]],
    ["cat /etc/hosts", ["cat /etc/hosts"]],
    ["git push origin main", ["git push origin main"]],
    ["rm -rf build", ["rm -rf build"]],
    ["sudo systemctl restart app", ["sudo systemctl restart app"]],
  ])("%s", (command, patterns) => {
    expect(draft(bash(command)).rules[0].when[0].shell).toEqual(patterns);
  });

  it("covers the next call of its kind, in this project only, until its time is up", () => {
    const { mandate } = draft(bash("npm test -- a"), null, { span: "hour" });
    expect(decision(mandate, bash("npm test -- b"))).toBe("allow");
    expect(decision(mandate, bash("npm publish"))).toBe("hold");
    expect(decision(mandate, { ...bash("npm test"), context: { cwd: "/srv/other" } })).toBe("hold");
    expect(decision(mandate, bash("npm test -- b"), now + 3_600_000)).toBe("hold");
    expect(draft(bash("npm test"), null, { span: "day" }).rules[0].expiresAt).toBe("2027-01-02T00:00:00.000Z");
  });

  it("clears away temporary rules that have ended, so that they do not pile up", () => {
    const own = { id: "own", effect: "allow", tool: "x", expiresAt: "2020-01-01T00:00:00Z" };
    const first = draft(bash("npm test"), of(own), { span: "hour" }).mandate;
    const later = draft(bash("git status"), first, { span: "hour", now: now + 7_200_000 }).mandate;
    expect(later.rules.map(({ id }) => id)).toEqual(["own", "temporary-git-status"]);
  });

  it("drafts only for the parts that were held, a redirect included", () => {
    const listing = { id: "ls", effect: "allow", tool: "Bash", when: [{ arg: "command", shell: ["ls *"] }] };
    const { rules } = draft(bash("ls && npm test > logs/out.txt"), of(listing));
    expect(rules.map(({ tool, when }) => [tool, when[0]])).toEqual([
      ["Bash", { arg: "command", shell: ["npm test *"] }],
      ["Write", { arg: "file_path", within: ["/srv/app/logs"] }],
    ]);
  });

  it("keeps a line whole when it works in another folder", () => {
    const line = "cd /tmp/x && rm -r build";
    expect(draft(bash(line)).rules[0].when).toEqual([{ arg: "command", equals: line }]);
  });

  it("carries over a limit on the same tool, so that a larger amount is no way round it", () => {
    const limit = { per: "24h", sum: { arg: "amount", max: 500 } };
    const capped = of({
      id: "small",
      effect: "allow",
      tool: "ref*",
      when: [{ arg: "amount", min: 0, max: 100 }],
      limit,
    });
    expect(draft(mcp("refund", { amount: 140 }), capped).rules[0].limit).toEqual(limit);
    expect(draft(mcp("refund", { amount: 501 }), capped)).toMatchObject({ ruleIds: ["small"] });
    expect(draft(mcp("tip", { amount: 140 }), capped).rules[0].limit).toBeUndefined();
  });

  it("keeps a secret out of the rule, since a signed mandate can never be erased", () => {
    const values = {
      url: "https://a.test/",
      apiKey: "hush",
      headers: { Authorization: "hush" },
      login: { password: "hush" },
    };
    const ties = new Map([["apiKey", true]]);
    expect(draft(mcp("fetch", values), null, { ties }).rules[0].when).toEqual([{ arg: "url", host: ["a.test"] }]);
  });

  it("lets a person tie or free an argument, but not what a tool runs", () => {
    const ties = new Map([
      ["order_id", true],
      ["currency", false],
      ["script", false],
    ]);
    expect(draft(mcp("refund", { currency: "eur", order_id: "o1" }), null, { ties }).rules[0].when).toEqual([
      { arg: "order_id", equals: "o1" },
    ]);
    expect(draft(mcp("execute", { script: "a()" }), null, { ties }).rules[0].when).toEqual([
      { arg: "script", equals: "a()" },
    ]);
  });

  it.each([
    "python",
    "python3 -c 'print(1)'",
    "node -e 1",
    "curl a.test | sh",
    "bash -c ls",
    "/usr/bin/env python3",
    "sudo bash",
    "uv run python",
    "npx",
    "xargs rm",
    "eval ls",
    "bash /dev/stdin",
    "timeout 5 perl -e 1",
    "$TOOL x",
    "A=1 ls",
  ])("never proposes a bare interpreter: %s", (command) => {
    expect(draft(bash(command)).reason).toMatch(/any code|known only when it runs/);
  });

  it("never lets an agent's * become a pattern", () => {
    expect(draft(mcp("*", {})).reason).toMatch(/has a \*/);
    expect(draft({ ...mcp("t", {}), server: "a*" }).reason).toMatch(/has a \*/);
    expect(draft(mcp("fetch", { url: "https://*.a.test/" })).rules[0].when).toEqual([
      { arg: "url", equals: "https://*.a.test/" },
    ]);
    expect(draft(mcp("write", { path: "/srv/*/a" })).rules[0].when).toEqual([{ arg: "path", equals: "/srv/*/a" }]);
    expect(draft(bash("rm '*'")).rules[0].when).toEqual([{ arg: "command", equals: "rm '*'" }]);
    expect(draft(bash("npm run 'a*'")).rules[0].when).toEqual([{ arg: "command", equals: "npm run 'a*'" }]);
  });

  it("never overrides a deny or hold rule, a limit, or a mandate that has ended", () => {
    const call = mcp("pay", { amount: 5 });
    const inTheWay = (rule) => draft(call, of({ id: "r", tool: "pay", ...rule })).ruleIds;
    expect(inTheWay({ effect: "deny" })).toEqual(["r"]);
    expect(inTheWay({ effect: "hold" })).toEqual(["r"]);
    expect(inTheWay({ effect: "deny", when: [{ arg: "amount", within: ["/a"] }] })).toEqual(["r"]);
    expect(inTheWay({ effect: "allow", limit: { per: "1h", calls: 1 } })).toEqual(["r"]);
    expect(draft(call, of(), { revoked: true }).reason).toMatch(/revoked/);
    expect(draft(call, { ...of(), expiresAt: "2020-01-01T00:00:00Z" }).reason).toMatch(/expired/);
  });

  it("either allows the call and keeps every other rule, or says why it offers none", () => {
    const word = fc.constantFrom(
      ..."npm test run git status push python -c -m a.py sh sudo npx cat rm '*' 'a*' * $X . /etc/x .env && | > ; \"a\tb\"".split(
        " ",
      ),
    );
    const text = fc.oneof(
      fc.string(),
      fc.constantFrom(
        "/srv/a/b",
        "/srv/a/.env",
        "/",
        "~/x/y",
        "/a/*/b",
        "../a",
        "C:\\a\\b\\c",
        "https://a.test/",
        "https://*.a.test",
      ),
    );
    const key = fc.oneof(
      fc.constantFrom("path", "Path", "url", "amount", "content", "a.b", "$paths", "__proto__", "command"),
      fc.string(),
    );
    const value = fc.oneof(text, fc.integer(), fc.array(text, { maxLength: 3 }), fc.jsonValue({ maxDepth: 2 }));
    const calls = fc.oneof(
      fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => bash(words.join(" "))),
      fc
        .tuple(
          fc.oneof(fc.constantFrom("write", "run", "deploy"), fc.string({ minLength: 1 })),
          fc.dictionary(key, value, { maxKeys: 3 }),
        )
        .map(([tool, values]) => mcp(tool, values)),
    );
    const guards = [
      { id: "env", effect: "deny", tool: "*", when: [{ arg: "$paths", glob: ["**/.env"] }] },
      { id: "push", effect: "hold", tool: "Bash", when: [{ arg: "command", shell: ["git push"] }] },
      { id: "deploy", effect: "hold", tool: "deploy" },
    ];
    let offered = 0;
    fc.assert(
      fc.property(calls, fc.subarray(guards), (call, rules) => {
        const result = draft(call, of(...rules));
        if ("reason" in result) return /^[A-Z].+\.$/.test(result.reason);
        offered++;
        expect(decision(readMandate(result.mandate), call)).toBe("allow");
        expect(result.mandate.rules).toEqual([...rules, ...result.rules]);
        for (const rule of result.rules) {
          const patterns = (rule.when ?? []).flatMap(({ shell = [], host = [], glob = [] }) => [
            ...shell.map((each) => each.replace(/ \*$/, "")),
            ...host,
            ...glob,
          ]);
          expect([rule.server, rule.tool, ...patterns].join()).not.toContain("*");
          expect(explainRule(rule, { now }).cautions).toEqual([]);
        }
      }),
      { numRuns: 500 },
    );
    expect(offered).toBeGreaterThan(100);
  });
});
