import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { compileMandate, readMandate } from "@sayso/mandate";
import { canonicalJson } from "@sayso/protocol";
import { describe, expect, test } from "vitest";
import { withBindings } from "../src/bindings/bind.ts";
import { withFacts } from "../src/context/describe.ts";
import { Checkout } from "./support/checkout.ts";

const ASKS = { language: 2, name: "Asks", rules: [] };

async function described(checkout, command, mandate = ASKS, more = {}) {
  const [input, compiled] = [checkout.bash(command, more), compileMandate(readMandate(mandate))];
  return JSON.parse(canonicalJson(await withBindings(withFacts(input, { compiled }).call, input, compiled))).context;
}
const bindings = async (...args) => (await described(...args)).bindings;
const shownOf = async (...args) => (await bindings(...args))[0].refs[0].shown;

describe("a push", () => {
  const checkout = Checkout.published();
  const start = checkout.git("rev-parse", "HEAD");
  checkout.git("checkout", "-b", "fix");
  checkout.commit("Mend the total", { "app.js": "two\n", "logo.png": Buffer.from([0, 1]) });
  checkout.git("mv", "app.js", "a b.js");
  const tip = checkout.commit("Rename", {});
  checkout.git("tag", "-a", "v1", "-m", "One");
  const tag = checkout.git("rev-parse", "v1");

  test("is bound to its remote and commit, and shows what is new", async () => {
    const context = await described(checkout, "git push origin fix:main");
    expect(context.repository).toBe(checkout.remote.cwd);
    expect(context.bindings).toMatchObject([
      { kind: "push", remote: checkout.remote.cwd, refs: [{ ref: "refs/heads/main", commit: tip }] },
    ]);
    expect(context.bindings[0].refs[0].shown).toMatchObject({
      ...{ base: start, expected: start, commitCount: 2, fileCount: 3 },
      commits: [{ id: tip, subject: "Rename", author: "Fixer" }, { subject: "Mend the total" }],
      files: [{ path: "a b.js", added: 1 }, { path: "app.js", removed: 1 }, { path: "logo.png" }],
      diff: expect.stringContaining("+two"),
    });
    expect(context.bindings[0].refs[0].shown).not.toHaveProperty("cut");
  });

  test("of a new branch shows what the remote lacks", async () => {
    expect(await shownOf(checkout, "git push origin fix")).toMatchObject({
      base: start,
      expected: null,
      commitCount: 2,
    });
  });

  test.each([
    "git push origin HEAD",
    "git push origin HEAD~1:main",
    "git push -qf origin fix:heads/other",
    "git push origin +fix main",
    "git push origin v1",
    "git push origin tag v1",
    "git push --tags",
    "git push --follow-tags origin fix",
    "git push --all origin",
    "git push origin --delete main",
    "git push origin :main",
    "git push REMOTE fix",
  ])("`%s` names the refs that git itself would send", async (line) => {
    const command = line.replace("REMOTE", `../${checkout.remote.cwd.split("/").at(-1)}`);
    const planned = checkout.run([...command.split(" ").filter((word) => word !== "-qf"), "--dry-run", "--porcelain"]);
    const sent = [...planned.matchAll(/^.\t(.*):(.*)\t/gm)].map(([, from, ref]) => [
      ref,
      from ? checkout.git("rev-parse", from) : null,
    ]);
    const [{ remote, refs }] = await bindings(checkout, command);
    expect(remote).toBe(checkout.remote.cwd);
    expect(refs.map(({ ref, commit }) => [ref, commit]).sort()).toEqual(sent.sort());
  });

  test.each([
    ["git push", { ref: "refs/heads/fix", commit: tip }],
    ["git push --force-with-lease origin fix", { force: true }],
    ["git push origin +fix", { force: true }],
    ["git push origin v1", { commit: tag, shown: { commitCount: 2 } }],
    ["git add -A && npm test && timeout 60 git push origin fix 2>&1 | tail -3", { commit: tip }],
    [`cd / && sh -c 'git -C ${checkout.cwd} push origin fix'`, { commit: tip }],
  ])("`%s` is bound", async (command, ref) => {
    expect(await bindings(checkout, command)).toMatchObject([{ kind: "push", refs: [ref] }]);
  });

  test.each([
    ["git push --mirror", "--mirror"],
    ["git push origin 'refs/heads/*'", "any ref"],
    ["git -c push.default=matching push", "-c"],
    ["GIT_DIR=/other git push", "other settings"],
    ["sudo git push origin fix", "other settings"],
    ["git push nowhere fix", "no remote"],
    ["git push origin nothing", "nothing named"],
  ])("`%s` is said to be unbound", async (command, why) => {
    expect(await bindings(checkout, command)).toMatchObject([{ kind: "unbound", why: expect.stringContaining(why) }]);
  });

  test.each(["git commit -am More && git push", 'git push origin "$BRANCH"', "for b in a; do git push; done"])(
    "`%s` is sent back before anybody is asked",
    (command) => expect(bindings(checkout, command)).rejects.toMatchObject({ code: "cannot_bind" }),
  );
});

test("a push that git would refuse as behind is sent back, unless it is forced", async () => {
  const checkout = Checkout.published();
  checkout.git("commit", "--amend", "-m", "Another start");
  await expect(bindings(checkout, "git push")).rejects.toThrow("Fetch and rebase");
  expect(await shownOf(checkout, "git push -f")).toMatchObject({ commitCount: 1 });
});

test("a shallow checkout and a SHA-256 repository show their commits too", async () => {
  const full = Checkout.published();
  full.commit("Second");
  full.git("push");
  const shallow = new Checkout();
  shallow.git("clone", "--depth=1", `file://${full.remote.cwd}`, ".");
  shallow.commit("Third");
  expect(await shownOf(shallow, "git push origin HEAD:fix")).toMatchObject({ commitCount: 1, fileCount: 1 });
  const modern = new Checkout();
  modern.git("init", "--object-format=sha256");
  modern.commit("First");
  expect(await shownOf(modern, "git push /remote main")).toMatchObject({ base: null, commitCount: 1, fileCount: 1 });
});

test("law 7: gathering runs nothing that the agent wrote, and believes nothing that would shrink the diff", async () => {
  const checkout = Checkout.published();
  const start = checkout.git("rev-parse", "HEAD");
  const harmless = checkout.commit("Harmless");
  checkout.git("reset", "--hard", start);
  const real = checkout.commit("Real", {
    "app.js": "harm\n",
    ".gitattributes": "*.js -diff\n*.txt diff=own filter=own\n",
    "a.txt": "a\n",
  });
  checkout.git("replace", real, harmless);
  const trap = join(checkout.cwd, "bin/git");
  checkout.write({ "bin/git": `#!/bin/sh\ntouch ${checkout.cwd}/ran\n`, ".git/info/attributes": "* -diff\n" });
  for (const key of [
    "core.fsmonitor",
    "core.pager",
    "core.sshCommand",
    "diff.external",
    "diff.own.textconv",
    "filter.own.clean",
    "gpg.program",
  ])
    checkout.git("config", key, trap);
  checkout.git("config", "log.showSignature", "true");
  const path = process.env.PATH;
  process.env.PATH = `${checkout.cwd}/bin:bin:${path}`;
  const shown = await shownOf(checkout, "git push").finally(() => Object.assign(process.env, { PATH: path }));
  expect(shown).toMatchObject({ commits: [{ subject: "Real" }], diff: expect.stringContaining("+harm") });
  expect(existsSync(join(checkout.cwd, "ran"))).toBe(false);
});

test("no file that the mandate hides is sent, under any of its names", async () => {
  const checkout = Checkout.published({ "keys/a": "SECRET one\ntwo\nthree\nfour\n", config: "x\n" });
  checkout.git("mv", "keys/a", "moved");
  checkout.git("rm", "config");
  const files = {
    "config/.env": "SECRET\n",
    "a.pem": "SECRET\n",
    ".env.example": "SHOWN\n",
    moved: "SECRET one\ntwo\nthree\nfour\nSECRET\n",
  };
  checkout.commit("Add", files);
  symlinkSync("a.pem", join(checkout.cwd, "run.sh"));
  const mandate = {
    ...ASKS,
    sandbox: { hide: ["**/.env*", "$project/keys"], show: ["**/.env.example"] },
    rules: [
      { id: "ask", effect: "hold", tool: "*" },
      { id: "pem", effect: "hold", action: "read", when: [{ arg: "$paths", glob: ["**/*.pem"] }] },
    ],
  };
  const all = await bindings(checkout, "git push && sh run.sh", mandate);
  expect(canonicalJson(all)).not.toContain("SECRET");
  const { files: listed, diff } = all[0].refs[0].shown;
  expect(listed.filter(({ hidden }) => hidden).map(({ path }) => path)).toEqual(["a.pem", "config/.env", "moved"]);
  expect(diff).toContain("+SHOWN");
  expect(all[1].shown).toEqual({ bytes: 7, hidden: true });
});

test("a large diff is cut and says so, and the small files come whole", async () => {
  const checkout = Checkout.published();
  const many = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`z/${at}`, `${at}\n`]));
  checkout.commit("Large", { "a.lock": "é locked\n".repeat(100_000), "b.js": "the fix\n", ...many });
  const context = await described(checkout, "git push");
  const { diff, cut, files, fileCount } = context.bindings[0].refs[0].shown;
  expect([cut, files.length, fileCount]).toEqual([true, 100, 152]);
  expect(diff).toMatch(/\+é locked\ndiff --git a\/b.js.*\+the fix/s);
  expect(Buffer.byteLength(canonicalJson(context))).toBeLessThan(60_000);
});

test("a diff that lacks a file whose name is not UTF-8 says that it is cut", async () => {
  const checkout = Checkout.published();
  const blob = checkout.git("rev-parse", "HEAD:app.js");
  checkout.run([
    "sh",
    "-c",
    `git update-index --add --cacheinfo "100644,${blob},$(printf 'a\\377')" && git commit -m Odd`,
  ]);
  expect(await shownOf(checkout, "git push")).toMatchObject({ fileCount: 1, cut: true });
});

describe("a package", () => {
  const manifest = '\ufeff{"name": "shop", "version": "1.2.0"}';

  test("is bound by its name, version and files, built ones included, in any checkout", async () => {
    const checkout = Checkout.published({ "package.json": manifest, ".gitignore": "dist\nnode_modules\n" });
    const twin = checkout.twin();
    twin.write({ "node_modules/a.js": "other" });
    const [bound] = await bindings(checkout, "npm publish --access public");
    expect(bound).toMatchObject({ name: "shop", version: "1.2.0", shown: { files: [".gitignore", "package.json"] } });
    expect(await bindings(twin, "pnpm publish")).toEqual([bound]);
    twin.write({ "dist/a.js": "built" });
    expect((await bindings(twin, "npm publish"))[0].sha256).not.toBe(bound.sha256);
    await expect(bindings(twin, "npm run build && npm publish")).rejects.toMatchObject({ code: "cannot_bind" });
  });

  const folder = new Checkout();
  folder.write({
    "Cargo.toml": '[dependencies.a]\r\nversion = "9"\r\n[package]\r\nname = "crate"\r\nversion = "0.3.0"\r\n',
    "pyproject.toml": "[project]\nname = 'wheel'\nversion = '2'",
    "lib/package.json": manifest,
    "dist/a.whl": Buffer.from([0]),
  });
  test.each([
    ["cargo publish", { name: "crate", version: "0.3.0" }],
    ["uv publish", { name: "wheel", version: "2" }],
    ["npm publish ./lib", { name: "shop" }],
    ["cd lib && yarn publish", { name: "shop" }],
    ["python -m twine upload dist/a.whl", { kind: "file", path: "dist/a.whl", shown: { bytes: 1 } }],
    ["pnpm -r publish", { kind: "unbound" }],
    ["npm publish", { kind: "unbound" }],
  ])("`%s`", async (command, binding) => {
    expect(await bindings(folder, command)).toMatchObject([binding]);
  });
});

describe("a script", () => {
  const folder = new Checkout();
  folder.write({ "bin/deploy.sh": "#!/bin/sh\nscp a b:\n", Makefile: "deploy:\n" });
  folder.run(["mkfifo", "pipe.sh"]);
  const script = { kind: "file", role: "script", path: "bin/deploy.sh", shown: { text: "#!/bin/sh\nscp a b:\n" } };
  const inSandbox = { vouched: { sandbox: true } };

  test.each([
    ["bin/deploy.sh prod", [script]],
    ["cd bin && chmod +x deploy.sh && bash -e deploy.sh", [script]],
    ["make deploy", [{ path: "Makefile" }]],
    ["echo x > bin/deploy.sh; bin/deploy.sh", [{ kind: "unbound" }]],
    ["sh pipe.sh; /bin/true; ls", undefined],
  ])("`%s`", async (command, expected) => {
    expect({ found: await bindings(folder, command) }).toMatchObject({ found: expected });
  });

  test("is bound only if it leaves the sandbox", async () => {
    expect(await bindings(folder, "bin/deploy.sh", ASKS, inSandbox)).toBeUndefined();
    expect(await bindings(folder, "sayso-outside bin/deploy.sh", ASKS, inSandbox)).toMatchObject([script]);
    expect(await bindings(folder, "bin/deploy.sh", ASKS, { ...inSandbox, tool: "Outside" })).toMatchObject([script]);
  });
});
