import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@sayso/testkit";

const HOME = scratchFolder();
writeFileSync(
  join(HOME, ".gitconfig"),
  "[user]\nname = Fixer\nemail = fixer@example.com\n[init]\ndefaultBranch = main\n",
);

/** A folder, and git in it with none of this machine's settings. */
export class Checkout {
  cwd = scratchFolder();
  env = { PATH: process.env.PATH, HOME };

  /** A checkout of one commit, whose `remote` is a bare repository that has it. */
  static published(files = { "app.js": "one\n" }) {
    const [remote, checkout] = [new Checkout(), new Checkout()];
    remote.git("init", "--bare");
    checkout.git("init");
    checkout.commit("Start", files);
    checkout.git("remote", "add", "origin", remote.cwd);
    checkout.git("push", "-u", "origin", "main");
    return Object.assign(checkout, { remote });
  }

  /** Another checkout of the same remote, at this one's commit. */
  twin() {
    const twin = new Checkout();
    twin.git("clone", this.remote.cwd, ".");
    twin.git("pull", this.cwd, "HEAD");
    return twin;
  }

  run([program, ...args]) {
    return execFileSync(program, args, { cwd: this.cwd, env: this.env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  git(...args) {
    return this.run(["git", ...args]);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.cwd, name)), { recursive: true });
      writeFileSync(join(this.cwd, name), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
    }
  }

  /** Gives the commit's id. */
  commit(subject, files = { [`${subject}.txt`]: `${subject}\n` }) {
    this.write(files);
    this.git("add", "-A");
    this.git("commit", "-m", subject);
    return this.git("rev-parse", "HEAD");
  }

  bash(command, more = {}) {
    const context = { cwd: this.cwd, project: this.cwd, home: HOME };
    return { server: "builtin", tool: "Bash", arguments: { command }, context, env: this.env, ...more };
  }
}
