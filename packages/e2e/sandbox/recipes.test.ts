import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSayso, SAYSO, scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { ROOT, readYaml, runScript } from "./runner.ts";
import { PUPPET, template, withService, workshop, writeFiles } from "./workshop.ts";

const stage = withService();

/** A `claude` that commits a file and tries to push it. */
function withClaude() {
  const tools = scratchFolder();
  const calls = ["touch fix && git add -A && git commit -m Fix", "git push origin main"];
  const orders = calls.map((command) => JSON.stringify({ tool: "Bash", input: { command } }));
  writeFiles(tools, {
    claude: `#!/bin/bash
coproc ${PUPPET} "$@"
read -ru \${COPROC[0]}
for order in ${orders.map((order) => `'${order}'`).join(" ")}; do echo "$order" >&\${COPROC[1]}; read -ru \${COPROC[0]}; done
`,
  });
  return tools;
}

describe("recipes", () => {
  test("GitLab: the scheduled job keeps its push, and the manual one finishes it", async () => {
    const { remote, env, gitIn, requests } = await workshop(stage.owner, await template());
    const recipe = readYaml("deploy/ci/gitlab.yml");
    const host = scratchFolder();
    symlinkSync(remote, join(host, "shop.git"));
    const job = async (name, artifactsFrom) => {
      const [cwd, HOME] = [scratchFolder(), scratchFolder()];
      gitIn(cwd, "clone", remote, ".");
      gitIn(cwd, "checkout", "--detach");
      for (const path of artifactsFrom ? recipe.fix.artifacts.paths : []) {
        cpSync(join(artifactsFrom, path), join(cwd, path), { recursive: true });
      }
      const runner = { CI_PROJECT_URL: join(host, "shop"), CI_COMMIT_REF_NAME: "main" };
      const script = [...recipe[recipe[name].extends].before_script, ...recipe[name].script].join("\n");
      const own = {
        HOME,
        npm_config_prefix: HOME,
        npm_config_offline: "true",
        PATH: `${HOME}/bin:${withClaude()}:${process.env.PATH}`,
      };
      return { cwd, ...(await runScript(script, { cwd, env: { ...env, ...runner, ...own } })) };
    };
    const fix = await job("fix");
    expect(fix.code, fix.log).toBe(recipe.fix.allow_failure.exit_codes);
    await stage.owner.approve((await requests())[0].id);
    const finish = await job("finish", fix.cwd);
    expect(finish.code, finish.log).toBe(0);
    expect(gitIn(remote, "rev-parse", "main")).toBe(gitIn(fix.cwd, "rev-parse", "HEAD"));
  });

  test("systemd: the second timer waits for the answer, and then pushes", async () => {
    const { remote, project, HOME, env, git, gitIn, requests } = await workshop(stage.owner, await template());
    const tools = withClaude();
    symlinkSync(SAYSO, join(tools, "sayso"));
    const start = (unit) => {
      const lines = readFileSync(join(ROOT, "deploy/ci", unit), "utf8").matchAll(/^ExecStart=(.*)$/gm);
      const script = [...lines].map(([, line]) => line.replaceAll("%S", join(HOME, ".local/state"))).join("\n");
      return runScript(script, { cwd: project, env: { ...env, PATH: `${tools}:${process.env.PATH}` } });
    };
    expect(await start("nightly-fix.service")).toMatchObject({ code: 75 });
    expect(await start("nightly-finish.service")).toMatchObject({ code: 75 });
    const [request, ...others] = await requests();
    expect(others).toEqual([]);
    await stage.owner.approve(request.id);
    expect(await start("nightly-finish.service")).toMatchObject({ code: 0 });
    expect(gitIn(remote, "rev-parse", "main")).toBe(git("rev-parse", "main"));
    expect(readdirSync(join(HOME, ".local/state/nightly-fix"))).toEqual(["summary.md"]);
  });

  test("the workflow, the action's steps and the units pass their linters", () => {
    const folder = scratchFolder();
    const lint = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
    const workflow = readFileSync(join(ROOT, "deploy/ci/github.yml"), "utf8").replace("OWNER/sayso@main", "./");
    writeFiles(folder, { ".github/workflows/nightly.yml": workflow });
    mkdirSync(join(folder, ".git"));
    cpSync(join(ROOT, "action.yml"), join(folder, "action.yml"));
    expect(lint("actionlint")).toBe("");
    for (const { run } of readYaml("action.yml").runs.steps.filter((step) => step.run)) {
      writeFileSync(join(folder, "step.sh"), run);
      expect(lint("shellcheck", "--shell=bash", "step.sh")).toBe("");
    }
    const units = readdirSync(join(ROOT, "deploy/ci")).filter((name) => name.startsWith("nightly-"));
    expect(lint("systemd-analyze", "verify", ...units.map((name) => join(ROOT, "deploy/ci", name)))).toBe("");
  });
});

describe("sayso resume", () => {
  /** A run whose push waits, and a new checkout in which to finish it. */
  async function leftWaiting(line, { flags = [], files } = {}) {
    const shop = await workshop(stage.owner, await template(), { files });
    const [kept, cwd] = [scratchFolder(), scratchFolder()];
    const run = await shop.start({ flags: ["--wait", "0", "--keep", kept, ...flags] });
    await run.bash("git commit --allow-empty -m Seen");
    const seen = shop.git("rev-parse", "HEAD");
    await run.bash(line.replace("PROJECT", shop.project));
    await run.bash("git commit --allow-empty -m Later");
    expect((await run.end()).code).toBe(75);
    shop.gitIn(cwd, "clone", shop.remote, ".");
    const [request] = await shop.requests();
    const resume = () => runSayso(["resume", kept], { cwd, env: shop.agent.env });
    const pushed = () => shop.gitIn(shop.remote, "rev-parse", "main");
    return { ...shop, kept, seen, request, resume, pushed, file: join(kept, `${request.id}.json`) };
  }

  test.each([
    ["a bare push", "git push", {}],
    ["a longer line", "cd PROJECT && git status && git push origin HEAD:main 2>&1 | tail -5", {}],
    ["a script's push", "./finish.sh", { files: { "finish.sh": "#!/bin/sh\ngit push origin main\n" } }],
    ["a run with no sandbox", "git push origin main", { flags: ["--no-sandbox"] }],
  ])("sends the commit that was shown, after %s", async (_what, line, options) => {
    const { request, resume, pushed, seen } = await leftWaiting(line, options);
    await stage.owner.approve(request.id);
    expect(await resume()).toMatchObject({ code: 0 });
    expect(pushed()).toBe(seen);
  });

  test("forgets a push that was denied", async () => {
    const { request, resume, pushed, seen, kept } = await leftWaiting("git push origin main");
    await stage.owner.deny(request.id);
    expect((await resume()).code).toBe(77);
    expect(pushed()).not.toBe(seen);
    expect(readdirSync(kept)).toEqual(["summary.md"]);
  });

  test("forgets a push whose branch has moved on, and does not ask again", async () => {
    const { request, resume, pushed, kept, git, requests } = await leftWaiting("git push origin main");
    await stage.owner.approve(request.id);
    const other = git("commit-tree", "-p", "origin/main", "-m", "Another change", "HEAD^{tree}");
    git("push", "origin", `${other}:refs/heads/main`);
    expect(await resume()).toMatchObject({ code: 77, stderr: expect.stringContaining("run the job again") });
    expect([pushed(), readdirSync(kept), await requests()]).toEqual([other, ["summary.md"], []]);
  });

  test("a kept file that was altered pushes nothing, and a damaged one names its fault", async () => {
    const { request, resume, pushed, file, git, kept } = await leftWaiting("git push origin main");
    await stage.owner.approve(request.id);
    const [before, original] = [pushed(), readFileSync(file, "utf8")];
    const bundle = file.replace(/json$/, "bundle");
    git("bundle", "create", bundle, "main");
    writeFileSync(file, original.replace(git("rev-parse", "main~"), git("rev-parse", "main")));
    expect((await resume()).code).toBe(75);
    writeFileSync(file, original.replace("git push origin", `git push ${kept}`));
    expect(await resume()).toMatchObject({ code: 69, stderr: expect.stringContaining("this checkout's remotes") });
    writeFileSync(file, original.replace("git push origin main", "git push origin main~:refs/heads/other"));
    expect(await resume()).toMatchObject({ code: 77, stderr: expect.stringContaining("No person approved") });
    writeFileSync(file, original.replace('"v": 1', '"v": 2'));
    expect((await resume()).stderr).toContain("unsupported_version");
    writeFileSync(file, `\ufeff${original.replaceAll("\n", "\r\n")}`);
    writeFileSync(bundle, "cut");
    expect((await resume()).stderr).toContain("is damaged");
    expect(pushed()).toBe(before);
  });
});
