import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startRegistry } from "./registry.ts";
import { startHost, withService, workshop, writeFiles } from "./workshop.ts";

const stage = withService();

const mandateWith = (sandbox = {}) => ({
  language: 2,
  name: "Fixer",
  sandbox: { hide: ["~/.ssh", "**/.env*"], show: ["**/.env.example"], ...sandbox },
  rules: [
    { id: "local", effect: "allow", action: "shell", contained: true },
    {
      id: "edit",
      effect: "allow",
      action: ["read", "write"],
      when: [{ arg: "$paths", within: ["$project", "$scratch"] }],
    },
  ],
});

describe("in the sandbox", () => {
  test("a command has its own exit code, streams and output of any size", async () => {
    const run = await (await workshop(stage.owner, mandateWith())).start();
    expect(await run.bash("echo out; echo err > /dev/stderr; echo $#; exit 7")).toMatchObject({
      code: 7,
      stdout: "out\n0\n",
      stderr: "err\n",
    });
    const { stdout } = await run.bash("seq 1 2000000");
    expect(stdout).toHaveLength(14_888_896);
    expect(stdout.endsWith("1999999\n2000000\n")).toBe(true);
    expect((await run.bash("cat <<'END'\n$HOME 'é'\nEND")).stdout).toBe("$HOME 'é'\n");
    expect((await run.bash("kill -KILL $$")).code).toBe(137);
    expect(await run.end(3)).toEqual({ code: 3, stderr: "" });
  });

  test("a server from one command answers the next, until a third stops it", async () => {
    const files = { "server.js": 'require("http").createServer((q, s) => s.end("up")).listen(3000);' };
    const run = await (await workshop(stage.owner, mandateWith(), { files })).start();
    const mark = crypto.randomUUID();
    expect((await run.bash(`node server.js ${mark} & echo $! > /tmp/pid`)).code).toBe(0);
    expect((await run.bash("curl -s --retry 30 --retry-connrefused --retry-delay 1 localhost:3000")).stdout).toBe("up");
    expect(await run.bash('[ "$(pgrep -f server.js)" = "$(cat /tmp/pid)" ]')).toMatchObject({ code: 0 });
    // Only a server of this test's own sandbox has that argument.
    expect(await run.bash(`pkill -f ${mark} && while kill -0 $(cat /tmp/pid); do sleep 0.1; done`)).toMatchObject({
      code: 0,
    });
    expect((await run.bash("curl -sS localhost:3000")).stderr).toContain("only the servers that this run started");
  });

  test("Ctrl-C reaches the command, and the next one runs", async () => {
    const { start, project } = await workshop(stage.owner, mandateWith());
    const run = await start();
    const waiting = run.bash("trap 'touch interrupted; exit 130' INT; touch started; sleep 100");
    await expect.poll(() => existsSync(join(project, "started"))).toBe(true);
    waiting.interrupt();
    await waiting;
    expect((await run.bash("ls")).stdout).toContain("interrupted");
  });

  test("git adds everything, commits and makes worktrees, and the project is left as it was", async () => {
    const files = { ".env.test": "TRACKED=1\n", ".env.example": "SAMPLE=1\n" };
    const { start, project, git } = await workshop(stage.owner, mandateWith(), { files });
    writeFiles(project, { ".env": "UNTRACKED=1\n" });
    git("config", "commit.gpgSign", "true");
    const exclude = readFileSync(join(project, ".git/info/exclude"), "utf8");
    const run = await start();
    for (const line of [
      "cat .env.example > a.txt && git add -A && git commit -m 'Add a'",
      "git checkout -b fix origin/main && git stash -u && git clean -fd && git checkout main",
      "git worktree add .claude/worktrees/two -b two && cd .claude/worktrees/two && touch b && git add -A && git commit -m b",
      "git worktree remove .claude/worktrees/two && rmdir .claude/worktrees",
    ]) {
      const { code, stderr } = await run.bash(line);
      expect(code, line + stderr).toBe(0);
    }
    await run.end();
    expect(git("show", "--name-only", "--format=", "main")).toBe("a.txt");
    expect(git("show", "--name-only", "--format=", "two")).toBe("b");
    expect(readdirSync(project).sort()).toEqual([".env", ".env.example", ".env.test", ".git", "README.md", "a.txt"]);
    expect(readFileSync(join(project, ".git/info/exclude"), "utf8")).toBe(exclude);
    expect(git("ls-files", "-v", ".env.test")).toBe("H .env.test");
    expect(existsSync(join(project, ".git/commondir"))).toBe(false);
  });

  test("a run can start in a linked worktree, or in a folder with an awkward name", async () => {
    const { start, project, git } = await workshop(stage.owner, mandateWith());
    const cwd = join(project, "trees", "it's [a] $tree*");
    git("worktree", "add", cwd, "-b", "tree");
    const run = await start({ cwd });
    expect(await run.bash("touch c && git add -A && git commit -m c")).toMatchObject({ code: 0 });
    expect((await run.bash("echo 'gitdir: /tmp' > .git")).code).toBe(1);
    expect(git("show", "--name-only", "--format=", "tree")).toBe("c");
  });

  test("listed hosts, ports and variables are there", async () => {
    const { port } = await startHost();
    const mandate = mandateWith({ hosts: ["docs.test"], ports: [port], variables: ["TEST_TOKEN"] });
    const run = await (await workshop(stage.owner, mandate)).start({ env: { TEST_TOKEN: "given", COLOUR: "red" } });
    const { stdout } = await run.bash(`curl -s docs.test:${port} localhost:${port}; echo " $TEST_TOKEN $COLOUR"`);
    expect(stdout).toBe("hellohello given red\n");
  });

  test.each(["registry.test", "localhost"])("npm installs from %s, which a hidden .npmrc names", async (host) => {
    const { settings } = await startRegistry(host);
    const files = { "package.json": JSON.stringify({ dependencies: { greeting: "1.0.0" } }) };
    const mandate = mandateWith({ hide: ["~/.npmrc"], hosts: ["$registries"] });
    const run = await (await workshop(stage.owner, mandate, { files, home: settings })).start();
    expect((await run.bash("npm install")).stdout).toContain("added 1 package");
  });

  test("a newer mandate's sandbox counts from the next command", async () => {
    const { start, agent } = await workshop(stage.owner, mandateWith(), { files: { "notes.txt": "plain" } });
    const run = await start();
    expect((await run.bash("cat notes.txt")).stdout).toBe("plain");
    await stage.owner.signMandate(agent.id, mandateWith({ hide: ["$project/notes.txt"] }));
    expect(await run.bash("cat notes.txt")).toMatchObject({ stdout: "", stderr: expect.stringContaining("hides") });
  });

  test("an agent that saves its own hidden files ends no command, in a project below the home folder", async () => {
    const home = {
      ".claude.json": "old",
      ".claude/.credentials.json": "old",
      ".claude/notes": "plain",
      "dotfiles/vimrc": "linked",
    };
    const mandate = mandateWith({ hide: ["~/.claude.json", "~/.claude/.credentials.json"] });
    const { start, HOME, remote, gitIn } = await workshop(stage.owner, mandate, { home });
    symlinkSync("dotfiles/vimrc", join(HOME, ".vimrc"));
    gitIn(HOME, "clone", remote, "code/shop");
    const run = await start({ cwd: join(HOME, "code/shop") });
    await run.bash("sleep 1000 & echo $! > pid");
    for (const name of [".claude.json", ".claude/.credentials.json"]) {
      writeFileSync(join(HOME, "saved"), "new");
      renameSync(join(HOME, "saved"), join(HOME, name));
    }
    expect((await run.bash("cat ~/.claude.json ~/.claude/.cred* ~/.claude/notes ~/.vimrc")).stdout).toBe("plainlinked");
    expect((await run.bash("touch ~/new || touch ~/.claude/new || touch ~/code/new || mv .git moved")).code).toBe(1);
    expect(await run.bash("mkdir .idea && sleep 1 && kill -0 $(cat pid)")).toMatchObject({ code: 0 });
  });

  test("a hidden file stays hidden after an editor has saved it", async () => {
    const { start, project } = await workshop(stage.owner, mandateWith());
    writeFiles(project, { ".env": "OLD=1\n" });
    const run = await start();
    writeFileSync(join(project, "saved"), "NEW=1\n");
    renameSync(join(project, "saved"), join(project, ".env"));
    expect(await run.bash("cat .env")).toMatchObject({ code: 1, stdout: "" });
  });
});
